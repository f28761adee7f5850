package io.duetime;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * Describes a batch: tasks of any types, and what follows once all of them have ended. Nothing is read or written
 * before {@link #submit}. Mutable, and for one thread.
 *
 * <p>A member is known by its type, group and id, or without an id by its position. It may not be {@link
 * Task#replacing} or debounced.
 */
public interface BatchBuilder {
    /** Adds one member. */
    <T> BatchBuilder add(TaskType<T> type, Task<? extends T> member);

    /** Adds members. Those of a {@link java.util.Collection} are all checked before anything is written. */
    <T> BatchBuilder add(TaskType<T> type, Iterable<? extends Task<? extends T>> members);

    /** Adds members that {@link #submit} reads a thousand at a time. It closes the stream. */
    <T> BatchBuilder add(TaskType<T> type, Stream<? extends Task<? extends T>> members);

    /** Sets the task that is scheduled once all members have completed. A delay counts from then. */
    <T> BatchBuilder then(TaskType<T> type, Task<? extends T> step);

    /** Sets the task that is scheduled once all members have ended, if some died or were cancelled, or the batch was. */
    <T> BatchBuilder orElse(TaskType<T> type, Task<? extends T> step);

    /** Lets {@link #then} follow even after {@link #orElse}, if replays complete all dead members within the retention. */
    BatchBuilder thenAfterReplays();

    /**
     * Sets the deadline for a submit, and its repeats, to get through all members. After it, the unfinished members
     * are cancelled and the batch fails. From 1 second to 365 days. Default: 1 hour.
     */
    BatchBuilder submitWithin(Duration time);

    /** Sets how long the batch is kept, and its id taken, after its end. From 1 minute to 365 days. Default: 7 days. */
    BatchBuilder keepFor(Duration time);

    /**
     * Stores up to 10,000,000 members, which may start at once, and then seals the batch. If this is cut off, call it
     * again with the same id: no member is added twice, and the final steps and times of the first call hold.
     *
     * @throws BatchClosedException if the batch was cancelled or passed its deadline before it was sealed
     * @throws IllegalStateException if the members without ids are not those of the earlier call
     */
    BatchResult submit();
}
