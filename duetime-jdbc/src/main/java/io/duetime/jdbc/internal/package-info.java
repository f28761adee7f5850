/** The outbox's SQL and its threads. No API. */
@NullMarked
package io.duetime.jdbc.internal;

import org.jspecify.annotations.NullMarked;
