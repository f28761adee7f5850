/** Schedules, moves and cancels tasks inside a database's transaction. Start at {@link io.duetime.jdbc.Outbox}. */
@NullMarked
package io.duetime.jdbc;

import org.jspecify.annotations.NullMarked;
