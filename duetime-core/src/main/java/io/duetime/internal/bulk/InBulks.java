package io.duetime.internal.bulk;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import io.duetime.HandlerOptions;
import io.duetime.TaskContext;
import io.duetime.TaskInterceptor;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.handling.Claimed;
import io.duetime.internal.handling.Handling;
import io.duetime.internal.handling.Intake;
import io.duetime.internal.payload.Payloads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;

/** A bulk handler: tasks that are due together share a call. */
public record InBulks<T>(TaskType<T> type, int size, HandlerOptions options, BulkHandler<T> handler)
        implements Handling {
    /** A master that is slow or away holds up the tasks of the others for no longer than this. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    /** A test should see the same bulks however slow its machine is. */
    private static final Duration PATIENCE_IN_TESTS = Duration.ofMinutes(1);

    private record Given<T>(T payload, Claimed task, AtomicBoolean handlerEnded) implements BulkTask<T> {
        @Override
        public TaskContext context() {
            return task.context();
        }

        @Override
        public void fail(Throwable cause) {
            Checks.notNull("cause", cause);
            if (handlerEnded.get()) {
                throw new IllegalStateException(this + " cannot be failed after its bulk handler has ended", cause);
            }
            task.failAlone(cause);
        }

        @Override
        public String toString() {
            return task.context().toString();
        }
    }

    public InBulks {
        Checks.between("bulk size", size, 1, BulkHandler.MAX_SIZE);
    }

    @Override
    public <C extends Claimed> Intake<C> intake(Queue<List<C>> ready, boolean manual) {
        return new Gatherer<>(
                ready,
                new BulkSizes(size, options.retry().maxAttempts()),
                options.bulkBytes(),
                manual ? Duration.ZERO : options.bulkLinger(),
                manual ? PATIENCE_IN_TESTS : PATIENCE);
    }

    @Override
    public void call(List<? extends Claimed> tasks, List<TaskInterceptor> interceptors) throws Exception {
        List<TaskContext> contexts = tasks.stream().map(Claimed::context).toList();
        TaskInterceptor.Invocation call = () -> decodeAndHandle(tasks);
        for (int at = interceptors.size() - 1; at >= 0; at--) {
            TaskInterceptor interceptor = interceptors.get(at);
            TaskInterceptor.Invocation inner = call;
            call = () -> interceptor.aroundBulk(contexts, inner);
        }
        call.proceed();
    }

    private void decodeAndHandle(List<? extends Claimed> tasks) throws Exception {
        AtomicBoolean handlerEnded = new AtomicBoolean();
        List<BulkTask<T>> readable = new ArrayList<>(tasks.size());
        for (Claimed task : tasks) {
            try {
                readable.add(new Given<>(Payloads.decode(type, task.payload()), task, handlerEnded));
            } catch (RuntimeException | StackOverflowError e) {
                task.failAlone(e);
            }
        }
        try {
            if (!readable.isEmpty()) {
                handler.handle(Collections.unmodifiableList(readable));
            }
        } finally {
            handlerEnded.set(true);
        }
    }
}
