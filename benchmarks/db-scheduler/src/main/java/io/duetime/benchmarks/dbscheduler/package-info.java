/** db-scheduler as a subject. */
@NullMarked
package io.duetime.benchmarks.dbscheduler;

import org.jspecify.annotations.NullMarked;
