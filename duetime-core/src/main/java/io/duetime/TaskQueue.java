package io.duetime;

import io.duetime.internal.check.Checks;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one type. Thread-safe. Each change of an id is one atomic step.
 *
 * <p>Bad input throws {@link IllegalArgumentException} or {@link NullPointerException} before anything is written. A
 * failure of Redis throws {@link StoreException}.
 *
 * @param <T> the payload type
 */
public interface TaskQueue<T> extends Histories {
    /** Returns the type as this instance uses it: customized, and with the codec in force. */
    TaskType<T> type();

    ScheduleResult schedule(Task<? extends T> task);

    /** Like {@link #schedule} without waiting for the reply. Blocks only while too many writes are pending. */
    CompletableFuture<ScheduleResult> scheduleAsync(Task<? extends T> task);

    /**
     * Schedules in bulk, and returns a result per task, in order. All tasks are checked first. After a
     * {@link StoreException} with an unknown outcome some may be stored. Repeating the call doubles no task that has an
     * id, unless it is {@link Task#replacing}, or has completed and its type has no {@link TaskType#keepCompleted}.
     */
    List<ScheduleResult> scheduleAll(List<? extends Task<? extends T>> tasks);

    /** Throws what {@link #schedule} would throw for bad input, and writes nothing. */
    void validate(Task<? extends T> task);

    /** Moves a waiting task, or the successor of a running one. */
    RescheduleOutcome reschedule(String id, Instant time);

    /** Moves a waiting task, or the successor of a running one, to this long from now by Redis's clock. */
    RescheduleOutcome reschedule(String id, Duration delay);

    CancelOutcome cancel(String id);

    /** Cancels in bulk, and returns an outcome per id, in order. */
    List<CancelOutcome> cancelAll(List<String> ids);

    /** Cancels a task only if it meets the condition, in one atomic step. */
    default CancelIfOutcome cancelIf(String id, CancelCondition condition) {
        return Checks.notNull(
                "outcome", cancelAllIf(Collections.singletonMap(id, condition)).get(id));
    }

    /** Like {@link #cancelIf} for many ids, in few round trips. Returns the outcome of each. */
    default Map<String, CancelIfOutcome> cancelAllIf(Map<String, CancelCondition> conditions) {
        throw new UnsupportedOperationException("cancelAllIf");
    }

    /** Finds a task that is waiting, running, kept as completed, or dead with its id not used since. */
    Optional<TaskInfo> find(String id);

    /** Finds an id's {@link #history} without knowing its group. This asks every partition. */
    default HistorySearch searchHistory(String id) {
        throw new UnsupportedOperationException("searchHistory");
    }

    /** Returns a view whose changes, and those of its groups and schedules, name this {@link TaskEvent#actor}. */
    default TaskQueue<T> actingAs(String actor) {
        throw new UnsupportedOperationException("actingAs");
    }

    Schedules<T> schedules();

    /** Returns one group of this type, which must have groups. The other methods here see only tasks without a group. */
    default TaskGroup<T> group(String name) {
        throw new UnsupportedOperationException("group");
    }

    /**
     * Lists up to 250 groups: first those that a death has paused, then the paused ones, those with limits of their
     * own, and the others.
     *
     * @param cursor null for the first page
     */
    default Page<GroupInfo> groups(@Nullable String cursor, int limit) {
        throw new UnsupportedOperationException("groups");
    }
}
