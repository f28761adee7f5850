/** Inspects RDelayedQueues, and moves their messages into Duetime and back. Needs no Spring. */
@NullMarked
package io.duetime.delayqueue.migration;

import org.jspecify.annotations.NullMarked;
