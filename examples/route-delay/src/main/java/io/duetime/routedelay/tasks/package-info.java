/** The work that Duetime runs: a batch of trips per day, with a rate-limited look-up, and a schedule per route. */
@NullMarked
package io.duetime.routedelay.tasks;

import org.jspecify.annotations.NullMarked;
