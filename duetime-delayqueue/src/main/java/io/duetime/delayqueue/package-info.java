/** The listener model that teams build on Redisson's RDelayedQueue, on Duetime. A queue is the type of its name. */
@NullMarked
package io.duetime.delayqueue;

import org.jspecify.annotations.NullMarked;
