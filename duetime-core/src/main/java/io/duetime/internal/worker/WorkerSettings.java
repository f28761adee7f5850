package io.duetime.internal.worker;

import java.time.Duration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A worker's own settings.
 *
 * @param executor the application's, if it gave one
 */
record WorkerSettings(String id, @Nullable Executor executor, Duration fallbackPoll, Duration shutdownGrace) {}
