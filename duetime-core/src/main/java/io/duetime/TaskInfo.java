package io.duetime;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A task as it was when read. */
public interface TaskInfo {
    String id();

    /** Returns its group, within which its id is unique. */
    default Optional<String> group() {
        return Optional.empty();
    }

    default int priority() {
        return 0;
    }

    TaskState state();

    /** Returns why its group does not let it start, if it is due. */
    default Optional<GroupBlock> blockedBy() {
        return Optional.empty();
    }

    /**
     * Returns a value for {@link CancelCondition#version(String)}. It differs for each task that has had this id, and
     * stays the same through a reschedule, retries and replays. For a running id it is the run's, not its successor's.
     */
    default String version() {
        throw new UnsupportedOperationException("version");
    }

    /** Returns the {@link TaskContext#idempotencyKey} of its runs. It means nothing once the task has completed. */
    default String idempotencyKey() {
        throw new UnsupportedOperationException("idempotencyKey");
    }

    /** Returns the names of the {@linkplain TaskContext#once steps} that its next run or a replay would skip. */
    default Set<String> finishedSteps() {
        return Set.of();
    }

    /** Returns the due time that was asked for. Retries do not change it. */
    Instant dueAt();

    /** Returns when a waiting task may next start. */
    Optional<Instant> nextRunAt();

    /** Returns when the latest run was claimed. */
    Optional<Instant> startedAt();

    /** Returns when the task completed or died. */
    Optional<Instant> endedAt();

    Optional<Instant> expiresAt();

    /** Returns the failed attempts, plus one if it is running or completed. */
    int attempts();

    /** Returns how many workers were lost while they held it. */
    int lostWorkers();

    /** Returns the latest failure with its stack trace, cut at 4 KiB. */
    Optional<String> lastError();

    /** Returns the id of the worker that runs it. */
    Optional<String> owner();

    /** Returns when a running task's lease ends. If that has passed, its worker is lost, and the task waits for another. */
    default Optional<Instant> leaseEndsAt() {
        return Optional.empty();
    }

    /** Tells whether it is running and has been cancelled. */
    boolean isCancelled();

    /** Returns when the task that follows this run is due. */
    Optional<Instant> successorDueAt();

    /** Returns the name of the schedule of which it is an occurrence. */
    Optional<String> scheduleName();

    /** Returns its part of the occurrence, if its schedule has shards or a final step. */
    default Optional<Shard> shard() {
        return Optional.empty();
    }

    /** Returns the id of the batch of which the task is a member or a final step. */
    default Optional<String> batchId() {
        return Optional.empty();
    }

    Map<String, String> headers();

    /** Returns the encoded payload. A completed task has none, and an unreadable one shows its raw record. */
    byte[] payload();

    Optional<DeadReason> deadReason();

    /** Returns the key for {@link Admin#replayDead} and {@link Admin#deleteDead}. An id can die more than once. */
    Optional<String> deadKey();
}
