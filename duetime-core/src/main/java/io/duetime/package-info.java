/**
 * Delayed and recurring tasks on Redis. Start at {@link io.duetime.Duetime}.
 *
 * <p>Enums here may gain constants, and interfaces may gain methods. Implement only those that say so.
 */
@NullMarked
package io.duetime;

import org.jspecify.annotations.NullMarked;
