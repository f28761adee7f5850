package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One group of a type's tasks. It needs no set-up, and ids and schedule names are unique within it. Thread-safe.
 *
 * @param <T> the payload type
 */
public interface TaskGroup<T> extends Histories {
    String name();

    /** Like {@link TaskQueue#find}. */
    Optional<TaskInfo> find(String id);

    /** Like {@link TaskQueue#reschedule}. In an ordered group, a task that has not started moves to its new time's place. */
    RescheduleOutcome reschedule(String id, Instant time);

    RescheduleOutcome reschedule(String id, Duration delay);

    /** Like {@link TaskQueue#cancel}. A cancelled run counts against the group's limits until it has ended. */
    CancelOutcome cancel(String id);

    CancelIfOutcome cancelIf(String id, CancelCondition condition);

    /**
     * Cancels the group's waiting and running tasks, a few hundred per step, and returns how many. Tasks that are
     * scheduled meanwhile may stay. Workers go on starting those not yet reached, unless the group is paused.
     */
    long cancelAll();

    /** Starts no further run until {@link #resume}. Tasks can still be scheduled, and runs in progress go on. */
    void pause();

    /** Pauses for this long by Redis's clock, in place of an earlier pause. */
    void pause(Duration duration);

    /** Pauses until this time by Redis's clock, in place of an earlier pause. */
    void pause(Instant until);

    /** Pauses for this long by Redis's clock, unless a pause that ends later, or never, is in force. */
    void pauseAtLeast(Duration duration);

    /** Ends a pause, also one that a death caused. */
    void resume();

    /** Sets limits that hold for this group in place of {@link HandlerOptions#groupLimits}, until they are reset. */
    void limits(Limits limits);

    void resetLimits();

    /** Returns the group's counts and state. They are zero for a group that is not in use. */
    GroupInfo counts();

    /**
     * Lists up to 1,000 of its waiting tasks, by priority and then in the order in which they run.
     *
     * @param cursor null for the first page
     */
    Page<TaskInfo> list(@Nullable String cursor, int limit);

    /** Returns the schedules whose occurrences belong to this group. */
    Schedules<T> schedules();
}
