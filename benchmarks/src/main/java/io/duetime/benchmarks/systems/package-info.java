/** The subjects that run on Redisson. */
@NullMarked
package io.duetime.benchmarks.systems;

import org.jspecify.annotations.NullMarked;
