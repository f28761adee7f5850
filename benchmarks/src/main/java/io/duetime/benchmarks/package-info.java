/** The driver: it starts servers and measured processes, gives them their steps, and reports. */
@NullMarked
package io.duetime.benchmarks;

import org.jspecify.annotations.NullMarked;
