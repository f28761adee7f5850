/** Turns samples into tables, verdicts and charts. */
@NullMarked
package io.duetime.benchmarks.report;

import org.jspecify.annotations.NullMarked;
