package io.duetime.internal.queue;

import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskInterceptor;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.history.ResultReader;
import io.duetime.internal.payload.PayloadCheck;
import io.duetime.internal.payload.StepResults;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Futures;
import io.duetime.internal.type.OpenType;
import java.util.List;

/** Applies an instance's settings to types, and opens their queues. */
public final class Queues {
    private final Store store;
    private final PayloadCodec defaultCodec;
    private final ResultReader results;
    private final PayloadCheck payloads;
    private final List<TaskType.Customizer> customizers;
    private final List<TaskInterceptor> interceptors;

    public Queues(
            Store store,
            PayloadCodec defaultCodec,
            PayloadCheck payloads,
            List<TaskType.Customizer> customizers,
            List<TaskInterceptor> interceptors) {
        this.store = store;
        this.defaultCodec = defaultCodec;
        this.results = new ResultReader(defaultCodec);
        this.payloads = payloads;
        this.customizers = customizers;
        this.interceptors = interceptors;
    }

    /** Returns the type as customized, and with a codec. */
    public <T> TaskType<T> resolve(TaskType<T> declared) {
        TaskType<T> type = Checks.notNull("type", declared);
        for (TaskType.Customizer customizer : customizers) {
            type = customizer.customize(type);
        }
        return type.codec().isPresent() ? type : type.codec(defaultCodec);
    }

    public <T> TaskQueue<T> open(TaskType<T> resolved) {
        return open(asDeclared(resolved));
    }

    /** Opens a type that the caller knows only by its name, so that its groups are the stored ones. */
    public TaskQueue<byte[]> openAsStored(TypeStore stored) {
        TaskType<byte[]> type = TaskType.of(stored.name(), byte[].class).codec(PayloadCodec.bytes());
        return open(new OpenType<>(
                type, store, payloads, () -> Futures.await(stored.groups()), results, this::resolve, ""));
    }

    public <T> OpenType<T> asDeclared(TaskType<T> resolved) {
        return new OpenType<>(resolved, store, payloads, resolved::groups, results, this::resolve, "");
    }

    /** Checks and encodes a task as {@code schedule} does, interceptors included. */
    public <T> NewTask encode(TaskType<T> resolved, Task<? extends T> task) {
        return new TaskEncoder<>(asDeclared(resolved), interceptors).interceptAndEncode(task);
    }

    public void checkNamespaceOf(TaskQueue<?> queue) {
        String namespace = store.settings().namespace();
        if (queue instanceof DefaultTaskQueue<?> own && !own.namespace().equals(namespace)) {
            throw new IllegalArgumentException(
                    "The queue of " + Checks.quote(queue.type().name()) + " belongs to namespace "
                            + Checks.quote(own.namespace()) + ", not " + Checks.quote(namespace));
        }
    }

    private <T> TaskQueue<T> open(OpenType<T> type) {
        return new DefaultTaskQueue<>(type, new TaskEncoder<>(type, interceptors));
    }

    public <T> TaskEncoder<T> encoder(TaskType<T> resolved) {
        return new TaskEncoder<>(asDeclared(resolved), interceptors);
    }

    public PayloadCodec instanceCodec() {
        return defaultCodec;
    }

    public StepResults stepResultsOf(TaskType<?> resolved) {
        return new StepResults(resolved.codec().orElseThrow(), defaultCodec);
    }
}
