/**
 * The inside of a measured process. It needs only Jackson, and HikariCP where there is a database, so that each peer runs
 * with its own libraries.
 */
@NullMarked
package io.duetime.benchmarks.subject;

import org.jspecify.annotations.NullMarked;
