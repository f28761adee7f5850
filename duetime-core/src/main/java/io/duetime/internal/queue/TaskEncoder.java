package io.duetime.internal.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Task;
import io.duetime.TaskInterceptor;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import io.duetime.internal.type.OpenType;
import io.duetime.internal.type.Placement;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Passes a task through the interceptors, checks it against the limits and encodes it. */
public final class TaskEncoder<T> {
    private final OpenType<T> open;
    private final Store store;
    private final List<TaskInterceptor> interceptors;

    TaskEncoder(OpenType<T> open, List<TaskInterceptor> interceptors) {
        this.open = open;
        this.store = open.store();
        this.interceptors = interceptors;
    }

    NewTask interceptAndEncode(Task<? extends T> task) {
        return encode(intercept(task));
    }

    public Task<? extends T> intercept(Task<? extends T> given) {
        Task<? extends T> task = Checks.notNull("task", given);
        for (TaskInterceptor interceptor : interceptors) {
            task = Checks.notNull(
                    "task from an interceptor",
                    interceptor.beforeSchedule(open.type().name(), task));
        }
        return task;
    }

    public NewTask encode(Task<? extends T> task) {
        DueTime due = task.at().map(this::dueAt).orElseGet(() -> DueTime.after(task.after()));
        long expiresAt = task.expiresAt()
                .map(time -> Micros.of(Checks.time("expiry time", time, store.roughTime())))
                .orElse(Micros.NONE);
        checkSize(task.headers());
        if (task.longestWait().isPresent() && task.id().isEmpty()) {
            throw new IllegalArgumentException("A debounced task needs an id, by which later calls find it");
        }
        Placement placement = open.place(task.group(), task.priority());
        Body body = new Body(Unique.number(), expiresAt, task.priority(), task.headers(), open.encode(task.payload()));
        return new NewTask(
                placement.stored(task.id().orElseGet(Unique::id)),
                task.isReplacing(),
                due,
                task.longestWait().map(Micros::of).orElse(Micros.NONE),
                body.incarnation(),
                body.encode(),
                placement.features());
    }

    DueTime dueAt(Instant time) {
        return DueTime.at(Checks.time("due time", time, store.roughTime()));
    }

    private static void checkSize(Map<String, String> headers) {
        long bytes = 0;
        for (Map.Entry<String, String> header : headers.entrySet()) {
            bytes += header.getKey().getBytes(UTF_8).length + Checks.utf8("header value", header.getValue()).length;
        }
        if (bytes > Checks.MAX_HEADER_BYTES) {
            throw new IllegalArgumentException("The headers " + Checks.quote(String.join(", ", headers.keySet()))
                    + " take " + bytes + " bytes, over the limit of " + Checks.MAX_HEADER_BYTES);
        }
    }
}
