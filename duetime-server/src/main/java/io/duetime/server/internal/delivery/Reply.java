package io.duetime.server.internal.delivery;

import java.time.Duration;
import java.util.Optional;

/**
 * What a receiver answered.
 *
 * @param body the body, or its start
 * @param isWhole false if the body was cut off, by its size or by the deadline
 * @param retryAfter the wait that a Retry-After header asked for, not yet capped
 */
record Reply(int status, byte[] body, boolean isWhole, Optional<Duration> retryAfter) {}
