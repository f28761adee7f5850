/** Measures the move from RDelayedQueue. */
@NullMarked
package io.duetime.benchmarks.migration;

import org.jspecify.annotations.NullMarked;
