package io.duetime.internal.queue;

import io.duetime.CancelCondition;
import io.duetime.CancelIfOutcome;
import io.duetime.CancelOutcome;
import io.duetime.GroupInfo;
import io.duetime.HistorySearch;
import io.duetime.Page;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.groups.DefaultTaskGroup;
import io.duetime.internal.groups.GroupStore;
import io.duetime.internal.history.StoredHistories;
import io.duetime.internal.recurring.DefaultSchedules;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.support.Futures;
import io.duetime.internal.type.OpenType;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

final class DefaultTaskQueue<T> extends StoredHistories implements TaskQueue<T> {
    private record Result(String storedId, ScheduleOutcome outcome, long incarnation) implements ScheduleResult {
        @Override
        public String id() {
            return Grouped.nameOf(storedId);
        }

        @Override
        public Optional<String> version() {
            return outcome == ScheduleOutcome.EXISTS ? Optional.empty() : Optional.of(Body.versionOf(incarnation));
        }

        @Override
        public String toString() {
            return "ScheduleResult[id=" + id() + ", outcome=" + outcome + "]";
        }
    }

    private final TaskType<T> type;
    private final Store store;
    private final TypeStore typeStore;
    private final TaskStore tasks;
    private final OpenType<T> open;
    private final TaskEncoder<T> encoder;

    DefaultTaskQueue(OpenType<T> open, TaskEncoder<T> encoder) {
        super(open.store(), open.type(), open.results(), Optional.empty());
        this.type = open.type();
        this.store = open.store();
        this.typeStore = store.type(type);
        this.tasks = new TaskStore(typeStore, open.needs());
        this.open = open;
        this.encoder = encoder;
    }

    String namespace() {
        return store.settings().namespace();
    }

    @Override
    public TaskType<T> type() {
        return type;
    }

    @Override
    public ScheduleResult schedule(Task<? extends T> task) {
        NewTask encoded = encoder.interceptAndEncode(task);
        return new Result(
                encoded.storedId(),
                Futures.await(tasks.schedule(List.of(encoded))).get(0),
                encoded.incarnation());
    }

    @Override
    public CompletableFuture<ScheduleResult> scheduleAsync(Task<? extends T> task) {
        NewTask encoded = encoder.interceptAndEncode(task);
        String id = encoded.storedId();
        long incarnation = encoded.incarnation();
        return typeStore
                .pendingWrites()
                .admit(
                        encoded.body().length,
                        () -> tasks.schedule(List.of(encoded))
                                .thenApply(outcomes -> new Result(id, outcomes.get(0), incarnation)));
    }

    @Override
    public List<ScheduleResult> scheduleAll(List<? extends Task<? extends T>> all) {
        List<NewTask> encoded = Checks.each("tasks", all, encoder::interceptAndEncode);
        if (encoded.isEmpty()) {
            return List.of();
        }
        List<ScheduleOutcome> outcomes = Futures.await(tasks.schedule(encoded));
        return IntStream.range(0, encoded.size())
                .<ScheduleResult>mapToObj(i -> new Result(
                        encoded.get(i).storedId(),
                        outcomes.get(i),
                        encoded.get(i).incarnation()))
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
    public Map<String, CancelIfOutcome> cancelAllIf(Map<String, CancelCondition> conditions) {
        List<Map.Entry<String, CancelCondition>> checked = Checks.notNull("conditions", conditions).entrySet().stream()
                .map(one -> Map.entry(Checks.id(one.getKey()), Checks.notNull("condition", one.getValue())))
                .toList();
        List<CancelIfOutcome> outcomes = Futures.await(tasks.cancelIf(checked));
        Map<String, CancelIfOutcome> byId = new LinkedHashMap<>();
        checked.forEach(one -> byId.put(one.getKey(), outcomes.get(byId.size())));
        return Collections.unmodifiableMap(byId);
    }

    @Override
    public Optional<TaskInfo> find(String id) {
        return Futures.await(tasks.find(Checks.id(id)));
    }

    @Override
    public HistorySearch searchHistory(String id) {
        return searchAllGroups(id);
    }

    @Override
    public TaskQueue<T> actingAs(String actor) {
        return new DefaultTaskQueue<>(open.actingAs(actor), encoder);
    }

    @Override
    public Schedules<T> schedules() {
        return new DefaultSchedules<>(open, Optional.empty());
    }

    @Override
    public TaskGroup<T> group(String name) {
        return new DefaultTaskGroup<>(open, name);
    }

    @Override
    public Page<GroupInfo> groups(@Nullable String cursor, int limit) {
        return Futures.await(new GroupStore(typeStore, Needs.of(type)).list(cursor, limit));
    }
}
