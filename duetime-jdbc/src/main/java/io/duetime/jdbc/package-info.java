/** Schedules, moves and cancels tasks inside a database's transaction. */
@NullMarked
package io.duetime.jdbc;

import org.jspecify.annotations.NullMarked;
