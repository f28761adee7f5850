/** Vehicles, their timetables and where they were. Times are epoch seconds, and distances are metres. */
@NullMarked
package io.duetime.routedelay.fleet;

import org.jspecify.annotations.NullMarked;
