/** Reads and writes RDelayedQueue's keys. No promise covers this package. */
@NullMarked
package io.duetime.delayqueue.internal;

import org.jspecify.annotations.NullMarked;
