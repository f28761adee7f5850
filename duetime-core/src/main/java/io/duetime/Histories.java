package io.duetime;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What became of a queue's or a group's tasks, by id. The type needs {@link TaskType#keepHistory}. Thread-safe.
 *
 * <p>Results are read with the instance's codec. Asking for {@code byte[]} gives any result as it is stored.
 */
public interface Histories {
    /** Returns an id's events. If there are none, the answer says whether history is off or may have been dropped. */
    default TaskHistory history(String id) {
        throw new UnsupportedOperationException("history");
    }

    /**
     * Returns the {@link TaskContext#result} of the latest task with this id, if that task has completed with one.
     *
     * @throws IllegalStateException if the type keeps no history
     */
    default <R> Optional<R> result(String id, Class<R> resultType) {
        throw new UnsupportedOperationException("result");
    }

    default <R> Optional<R> result(String id, TypeRef<R> resultType) {
        throw new UnsupportedOperationException("result");
    }

    /**
     * Waits for the result of the latest task with this id, or of the task that replaces it. The future fails with a
     * {@link NoResultException} if there will be none, with a {@link java.util.concurrent.TimeoutException} after the
     * time-out, and with an {@link IllegalStateException} if the type keeps no history.
     */
    default <R> CompletableFuture<R> awaitResult(String id, Class<R> resultType, Duration timeout) {
        throw new UnsupportedOperationException("awaitResult");
    }

    default <R> CompletableFuture<R> awaitResult(String id, TypeRef<R> resultType, Duration timeout) {
        throw new UnsupportedOperationException("awaitResult");
    }

    /** Removes an id's events with their results and logs, and tells whether it had any. The task itself stays. */
    default boolean eraseHistory(String id) {
        throw new UnsupportedOperationException("eraseHistory");
    }
}
