/** Rqueue as a subject. */
@NullMarked
package io.duetime.benchmarks.rqueue;

import org.jspecify.annotations.NullMarked;
