/** What became of each id: the notes that a run takes, and the reading of events and results. */
@NullMarked
package io.duetime.internal.history;

import org.jspecify.annotations.NullMarked;
