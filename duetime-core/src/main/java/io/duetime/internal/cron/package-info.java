/** Reads cron expressions, finds their times and describes them. */
@NullMarked
package io.duetime.internal.cron;

import org.jspecify.annotations.NullMarked;
