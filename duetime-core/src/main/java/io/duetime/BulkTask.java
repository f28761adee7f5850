package io.duetime;

/**
 * One of the tasks that a {@link BulkHandler} is given. Thread-safe.
 *
 * @param <T> the payload type
 */
public interface BulkTask<T> {
    T payload();

    TaskContext context();

    /**
     * Ends this task alone, as if a handler of its own had thrown the cause. A {@link TaskSignal} snoozes it, gives it
     * up or sets its delay. This takes effect when the handler ends, and the first cause counts.
     *
     * @throws IllegalStateException if the handler has already returned
     */
    void fail(Throwable cause);
}
