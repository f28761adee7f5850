package io.duetime;

import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The events of one id, oldest first. If the id was used several times, they are those of all its tasks. */
public interface TaskHistory extends Iterable<TaskEvent> {
    String id();

    Optional<String> group();

    /** Tells whether the type keeps history. If not, having no events says nothing about the id. */
    boolean isKept();

    /** Tells whether a task with this id is waiting or running now. */
    boolean isUnfinished();

    List<TaskEvent> events();

    default Optional<TaskEvent> latest() {
        return events().isEmpty() ? Optional.empty() : Optional.of(events().get(events().size() - 1));
    }

    /** Returns what the events leave out. Empty if they tell the whole story. */
    Set<Gap> gaps();

    /** Returns the time of the latest event that the caps on age and bytes have removed from the id's partition. */
    Optional<Instant> droppedUntil();

    @Override
    default Iterator<TaskEvent> iterator() {
        return events().iterator();
    }

    /** What a history leaves out. May gain constants. */
    enum Gap {
        /** The task's scheduling is not recorded: it came before history was on, from release 0.1.0, or was removed. */
        START_MISSING,
        /** A cap has removed some events; {@link TaskEvent#droppedBefore} says where, and how many. */
        EVENTS_DROPPED,
        /** The task has ended, but release 0.1.0 did that and recorded nothing. */
        END_MISSING,
        /** The id has no events, but may have had some up to {@link TaskHistory#droppedUntil}. */
        OLDER_HISTORY_DROPPED
    }
}
