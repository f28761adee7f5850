package io.duetime.internal.queue;

import io.duetime.CancelOutcome;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.recurring.DefaultSchedules;
import io.duetime.internal.store.DueTime;
import io.duetime.internal.store.NewTask;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TaskStore;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;

final class DefaultTaskQueue<T> implements TaskQueue<T> {
    private record Result(String id, ScheduleOutcome outcome) implements ScheduleResult {}

    private final TaskType<T> type;
    private final Store store;
    private final TypeStore typeStore;
    private final TaskStore tasks;
    private final TaskEncoder<T> encoder;

    DefaultTaskQueue(TaskType<T> type, Store store, TaskEncoder<T> encoder) {
        this.type = type;
        this.store = store;
        this.typeStore = store.type(type);
        this.tasks = new TaskStore(typeStore);
        this.encoder = encoder;
    }

    @Override
    public TaskType<T> type() {
        return type;
    }

    @Override
    public ScheduleResult schedule(Task<? extends T> task) {
        NewTask encoded = encoder.interceptAndEncode(task);
        return new Result(
                encoded.id(), Futures.await(tasks.schedule(List.of(encoded))).get(0));
    }

    @Override
    public CompletableFuture<ScheduleResult> scheduleAsync(Task<? extends T> task) {
        NewTask encoded = encoder.interceptAndEncode(task);
        String id = encoded.id();
        CompletableFuture<ScheduleResult> result = new CompletableFuture<>();
        Executor callbacks = store.callbacks();
        Futures.onDone(
                typeStore.backlog().admit(encoded.body().length, () -> tasks.schedule(List.of(encoded))),
                outcomes -> callbacks.execute(() -> result.complete(new Result(id, outcomes.get(0)))),
                failure -> callbacks.execute(() -> result.completeExceptionally(failure)));
        return result;
    }

    @Override
    public List<ScheduleResult> scheduleAll(List<? extends Task<? extends T>> all) {
        List<NewTask> encoded = Checks.each("tasks", all, encoder::interceptAndEncode);
        if (encoded.isEmpty()) {
            return List.of();
        }
        List<ScheduleOutcome> outcomes = Futures.await(tasks.schedule(encoded));
        return IntStream.range(0, encoded.size())
                .<ScheduleResult>mapToObj(i -> new Result(encoded.get(i).id(), outcomes.get(i)))
                .toList();
    }

    @Override
    public void validate(Task<? extends T> task) {
        var unused = encoder.encode(Checks.notNull("task", task));
    }

    @Override
    public RescheduleOutcome reschedule(String id, Instant time) {
        return Futures.await(tasks.reschedule(Checks.id(id), encoder.dueAt(time)));
    }

    @Override
    public RescheduleOutcome reschedule(String id, Duration delay) {
        return Futures.await(tasks.reschedule(Checks.id(id), DueTime.after(Checks.delay("delay", delay))));
    }

    @Override
    public CancelOutcome cancel(String id) {
        return Futures.await(tasks.cancel(List.of(Checks.id(id)))).get(0);
    }

    @Override
    public List<CancelOutcome> cancelAll(List<String> ids) {
        return Futures.await(tasks.cancel(Checks.each("ids", ids, Checks::id)));
    }

    @Override
    public Optional<TaskInfo> find(String id) {
        return Futures.await(tasks.find(Checks.id(id)));
    }

    @Override
    public Schedules<T> schedules() {
        return new DefaultSchedules<>(type, store);
    }
}
