/** What can be said of a message in an RDelayedQueue. */
@NullMarked
package io.duetime.delayqueue.message;

import org.jspecify.annotations.NullMarked;
