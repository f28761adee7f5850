/**
 * The core's half of the outbox: encodes changes without Redis, and later applies each exactly once. Its public classes
 * serve {@code duetime-jdbc} of the same version, and are no API.
 */
@NullMarked
package io.duetime.internal.outbox;

import org.jspecify.annotations.NullMarked;
