package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** What a handler knows of its run. */
public interface TaskContext {
    /** Returns the name of the task's type. */
    String type();

    String id();

    /** Returns the task's group, within which its id is unique. */
    default Optional<String> group() {
        return Optional.empty();
    }

    default int priority() {
        return 0;
    }

    /** Returns the attempt, from 1. A snooze, a lost worker or a graceful stop spends none. */
    int attempt();

    /**
     * Tells whether the retry policy has no attempt after this one, so that the task is dead if this run fails. A task
     * can also die with no such run: when it expires, or loses too many workers.
     */
    default boolean isLastAttempt() {
        return false;
    }

    /** Returns the due time that was asked for; for an occurrence, its instant. */
    Instant dueAt();

    /** Returns when this run was claimed, by Redis's clock. */
    Instant startedAt();

    /** Returns how long this run waited after it could have started, by Redis's clock. */
    Duration lateness();

    /** Returns the name of the schedule of which the task is an occurrence. */
    Optional<String> scheduleName();

    /** Returns its part of an occurrence that has {@link Schedule#shards(int) shards}. Any other task is shard 0 of 1. */
    default Shard shard() {
        return Shard.of(0, 1);
    }

    Map<String, String> headers();

    /** Returns a UUID that stays the same over retries and replays, and differs each time the id is used anew. */
    String idempotencyKey();

    /** Returns a number that is higher for each later run of this id, for other systems to refuse stale writes. */
    long fencingToken();

    boolean isCancelled();

    /**
     * Tells whether the lease was lost, or has gone unrenewed for so long that it may be. Once this has said so, the
     * handler may just return: the task runs again. That spends no attempt, and counts as a lost worker.
     */
    boolean isLost();

    /**
     * Tells whether Duetime has interrupted this run: at its time-out, at the end of a shutdown's grace, or because it
     * was cancelled or lost. Unlike the thread's flag, this stays true after other code has swallowed the interrupt. A
     * handler that then throws is treated as if it had let the {@link InterruptedException} through.
     */
    default boolean wasInterrupted() {
        return false;
    }

    /**
     * Runs a step unless an earlier run of this task recorded it, and then records it. A crash between the two
     * repeats the step. The names and results of one task's steps may take 16 KiB.
     *
     * @throws LeaseLostException if the run no longer owns the task
     */
    void once(String name, Step step) throws Exception;

    /** Like {@link #once(String, Step)}, and keeps the step's result for later runs. Any class that works as a payload will do. */
    <R> R once(String name, Class<R> resultType, Callable<R> step) throws Exception;

    /**
     * Begins a batch whose id is this name, a hyphen and the {@link #idempotencyKey}. So a retry finishes the same
     * batch, and each occurrence of a schedule gets its own. The run does not wait for the batch.
     */
    default BatchBuilder batch(String name) {
        throw new UnsupportedOperationException("batch");
    }

    /** Returns the id of the batch of which the task is a member or a final step. */
    default Optional<String> batchId() {
        return Optional.empty();
    }

    /** Reads that batch. Only a task that is replayed after the batch's retention finds none. */
    default Optional<BatchInfo> currentBatch() {
        return Optional.empty();
    }

    /**
     * Adds members to the batch of which the task is a member. They count once, even if a retry adds them again.
     *
     * @throws BatchClosedException if the batch was cancelled, or is no longer kept
     * @throws IllegalStateException if the task is no member of a batch
     */
    default <T> BatchResult addToBatch(TaskType<T> type, Iterable<? extends Task<? extends T>> members) {
        throw new UnsupportedOperationException("addToBatch");
    }

    /**
     * Sets the task's result, which is kept if this run completes it. The instance's codec writes it at once; a
     * {@code byte[]} is kept as it is, and null takes a result back. One that is over 16 KiB or cannot be written is
     * dropped with a warning, and the run goes on. Does nothing without {@link TaskType#keepHistory}.
     */
    default void result(@Nullable Object value) {}

    /**
     * Adds a line to this run's log in the task's history, with each {@code {}} replaced by an argument. A line is cut
     * at 1 KiB, and a run keeps its first and last 4 KiB. Does nothing without {@link TaskType#keepHistory}.
     */
    default void log(String format, @Nullable Object... arguments) {}

    /**
     * Says how far this run has come, which the task's history shows within about a second. It never waits for Redis,
     * so call it as often as you like. Does nothing without {@link TaskType#keepHistory}.
     */
    default void progress(long done, long total) {}

    /**
     * Schedules a task of any type if, and only if, this run's completion counts: not if the run fails, snoozes, is
     * cancelled or loses its lease. Its delay counts from the completion. It may have this task's own id. If another
     * task has its id, it is dropped unless it replaces that one, and {@link TypeStats#followUpClashes} counts it.
     *
     * @throws IllegalArgumentException if {@code schedule} would refuse it, or the run would have over 100 follow-ups
     *     or 2 MiB of them
     * @throws IllegalStateException if the run has ended
     * @throws UpgradeBlockedException if release 0.1.0 still uses this task's type. Let it through: the task then waits
     *     and spends no attempt
     */
    default <T> void followWith(TaskType<T> type, Task<? extends T> task) {
        throw new UnsupportedOperationException("This context has no follow-ups");
    }

    /** A part of a handler. Meant to be implemented. */
    @FunctionalInterface
    interface Step {
        void run() throws Exception;
    }
}
