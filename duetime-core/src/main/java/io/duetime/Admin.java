package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Looks at and acts on any type by its name, without its payload class. Thread-safe. */
public interface Admin {
    /** Returns Redis's time. */
    Instant now();

    /** Returns the names of the types that have been used, sorted. */
    List<String> types();

    /** Returns the live workers of all instances. */
    List<WorkerInfo> workers();

    /**
     * Returns the workers that fell silent without stopping, as they last reported, latest first: up to 200 of the last
     * hour. While a worker of release 0.1.0 runs, it removes them within seconds.
     */
    default List<WorkerInfo> lostWorkers() {
        return List.of();
    }

    /** Returns the types that have unfinished tasks and no live worker. */
    List<String> unhandledTypes();

    /**
     * Stores a type with its partitions, groups and retention, as its first task or worker would, so that it is listed
     * and can be used by name from now on. Safe to repeat.
     *
     * @throws LayoutException if the type is stored with another partition count or kind of groups
     */
    default void create(TaskType<?> type) {
        throw new UnsupportedOperationException("create");
    }

    /** Returns a type's queue and schedules, with payloads as stored. */
    TaskQueue<byte[]> queue(String type);

    /** Returns a type's counts: all zero, with no partitions, if it was never used. */
    TypeStats stats(String type);

    /**
     * Returns the counts of several types, in their order. They are read side by side, so a master that is away costs
     * one time-out, however many types it holds.
     *
     * @param onFailure gets each type that could not be read, with the reason, on the calling thread
     */
    default List<TypeStats> statsOfEach(List<String> types, BiConsumer<String, RuntimeException> onFailure) {
        List<TypeStats> all = new ArrayList<>();
        for (String type : types) {
            try {
                all.add(stats(type));
            } catch (RuntimeException e) {
                onFailure.accept(type, e);
            }
        }
        return all;
    }

    /** Returns how many waiting tasks fall due in each of the next steps, of which there may be 200. */
    List<Long> forecast(String type, Duration step, int steps);

    /** Like {@link #forecast}, but counts the active schedules by their next time. Later times are not counted. */
    default List<Long> forecastSchedules(String type, Duration step, int steps) {
        throw new UnsupportedOperationException("forecastSchedules");
    }

    /**
     * Lists up to 1,000 tasks: waiting ones by time, running ones by the end of their lease, completed and dead ones
     * latest first.
     *
     * @param cursor null for the first page
     */
    Page<TaskInfo> list(String type, TaskState state, @Nullable String cursor, int limit);

    /** Returns up to 100 of the latest runs, latest first. */
    List<RunInfo> recentRuns(String type);

    /** Returns a view whose changes to tasks, and those of its queues, name this {@link TaskEvent#actor}. */
    default Admin actingAs(String actor) {
        throw new UnsupportedOperationException("actingAs");
    }

    /** Stops new runs and occurrences of a type on all workers. Tasks can still be scheduled. Like {@link #overrideLimits}, this counts as the first use of a new type, and so fixes its partitions. */
    void pause(String type);

    /** Ends a {@link #pause}. */
    void resume(String type);

    /** Sets limits that hold in place of the workers' own until they are reset. */
    void overrideLimits(String type, Limits limits);

    /** Goes back to the limits in the workers' {@link HandlerOptions}. */
    void resetLimits(String type);

    /** Finds a dead task by its {@link TaskInfo#deadKey}. */
    Optional<TaskInfo> findDead(String type, String deadKey);

    /** Returns a view for going through many of a type's dead tasks. */
    default DeadTasks deadTasks(String type) {
        throw new UnsupportedOperationException("deadTasks");
    }

    /** Returns the namespace's record of what operators did. */
    default AuditLog auditLog() {
        throw new UnsupportedOperationException("auditLog");
    }

    /** Makes a dead task due now. It keeps its idempotency key and its finished steps. */
    ReplayOutcome replayDead(String type, String deadKey);

    /** Replays the tasks that are dead now, and returns how many were replayed. */
    long replayAllDead(String type);

    /** Deletes a dead task, and tells whether it was there. */
    boolean deleteDead(String type, String deadKey);

    /** Deletes the tasks that are dead now, and returns how many. */
    long deleteAllDead(String type);

    /** Returns the namespace's work calendars. */
    default Calendars calendars() {
        throw new UnsupportedOperationException("calendars");
    }

    /**
     * Raises a type to the latest format now, although release 0.1.0 may still use it. Every task and lease is kept.
     * From then on 0.1.0 fails on this type, and there is no way back. Like {@link #pause}, it creates a new type.
     *
     * @see UpgradeBlockedException
     */
    default void upgrade(String type) {
        throw new UnsupportedOperationException("upgrade");
    }
}
