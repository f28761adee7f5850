package io.duetime.test;

import io.duetime.BulkTask;
import io.duetime.TaskContext;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A {@link BulkTask} for calling a bulk handler directly, with no Redis. It remembers whether the handler failed it.
 *
 * @param <T> the payload type
 */
public final class TestBulkTask<T> implements BulkTask<T> {
    private final T payload;
    private final TaskContext context;
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private TestBulkTask(T payload, TaskContext context) {
        this.payload = Objects.requireNonNull(payload, "payload");
        this.context = Objects.requireNonNull(context, "context");
    }

    /** Returns a task with this context, which is usually a {@link TestTaskContext}. */
    public static <T> TestBulkTask<T> of(T payload, TaskContext context) {
        return new TestBulkTask<>(payload, context);
    }

    @Override
    public T payload() {
        return payload;
    }

    @Override
    public TaskContext context() {
        return context;
    }

    @Override
    public void fail(Throwable cause) {
        failure.compareAndSet(null, Objects.requireNonNull(cause, "cause"));
    }

    /** Returns the first cause that {@link #fail} was given. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure.get());
    }
}
