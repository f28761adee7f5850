package io.duetime;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The recurring schedules of one type. Each occurrence is an ordinary task. Thread-safe.
 *
 * @param <T> the payload type
 */
public interface Schedules<T> {
    /** Creates or changes a schedule. A pause is kept, and so is the next time if the recurrence is the same. */
    PutOutcome put(String name, Recurrence recurrence, T payload);

    /** Like {@link #put(String, Recurrence, Object)}, for a schedule with options such as shards or a group. */
    default PutOutcome put(Schedule<T> schedule) {
        return putAll(Collections.singletonList(schedule)).get(0);
    }

    /** Puts in bulk, and returns an outcome per schedule, in order. All are checked first. */
    List<PutOutcome> putAll(List<Schedule<T>> schedules);

    /**
     * Returns up to 1,000 of the times that a schedule would have next if it were put now, and not paused. It writes
     * nothing. A fixed delay knows one time at most.
     */
    default List<Instant> preview(String name, Recurrence recurrence, int count) {
        throw new UnsupportedOperationException("preview");
    }

    Optional<ScheduleInfo> find(String name);

    /**
     * Lists up to 1,000 schedules by name.
     *
     * @param cursor null for the first page
     */
    Page<ScheduleInfo> list(@Nullable String cursor, int limit);

    /** Removes a schedule, and its latest occurrence if that has not yet started. Tells whether it was there. */
    boolean remove(String name);

    /** Stops new occurrences. Tells whether the schedule was there. */
    boolean pause(String name);

    /** Goes on from now; times that passed during the pause do not run. Tells whether the schedule was there. */
    boolean resume(String name);

    /** Adds an occurrence now, even during a pause. */
    TriggerOutcome trigger(String name);

    /**
     * Returns the histories of a schedule's last occurrences, up to 100, latest first. The {@link TaskHistory#latest}
     * event of each has its outcome and duration. The type needs {@link TaskType#keepHistory}.
     */
    default List<TaskHistory> occurrences(String name, int limit) {
        throw new UnsupportedOperationException("occurrences");
    }

    /** What {@link #put} did. May gain constants. */
    enum PutOutcome {
        CREATED,
        UPDATED,
        UNCHANGED
    }

    /** What {@link #trigger} did. May gain constants. */
    enum TriggerOutcome {
        CREATED,
        /** The previous occurrence is unfinished, and one will follow it. */
        QUEUED,
        NOT_FOUND
    }
}
