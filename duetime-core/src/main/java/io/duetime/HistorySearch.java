package io.duetime;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The histories of one id in a whole type: of the task without a group, and of those in any group. */
public interface HistorySearch {
    /** Tells whether the type keeps history. */
    boolean isKept();

    /** Returns up to 100 histories that have events: the one without a group first, then by group. */
    List<TaskHistory> found();

    /** Tells whether further groups have used the id. */
    boolean hasMore();

    /** Returns the time of the latest event that the caps on age and bytes have removed from the type. */
    Optional<Instant> droppedUntil();
}
