package io.duetime.internal.history;

import io.duetime.Histories;
import io.duetime.HistorySearch;
import io.duetime.RunRecord;
import io.duetime.TaskHistory;
import io.duetime.TaskType;
import io.duetime.TypeRef;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.ScheduleRecord;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** The histories of a type's tasks that are in one group, or in none. Queues and groups inherit their part from it. */
public class StoredHistories implements Histories {
    private static final int MAX_OCCURRENCES = 100;

    private final HistoryStore store;
    private final ResultReader results;
    private final Optional<String> group;

    public StoredHistories(Store store, TaskType<?> type, ResultReader results, Optional<String> group) {
        this.store = new HistoryStore(
                store.type(type),
                Needs.of(type),
                type.keepHistory().map(Micros::of).orElse(0L));
        this.results = results;
        this.group = group;
    }

    static Timeline requireKept(Timeline timeline, String task) {
        if (!timeline.isKept()) {
            throw new IllegalStateException(task + " can have no result, since its type has no keepHistory");
        }
        return timeline;
    }

    @Override
    public TaskHistory history(String id) {
        return Futures.await(store.read(stored(id)));
    }

    @Override
    public <R> Optional<R> result(String id, Class<R> resultType) {
        return resultAs(id, Checks.notNull("result type", resultType));
    }

    @Override
    public <R> Optional<R> result(String id, TypeRef<R> resultType) {
        return resultAs(id, typeOf(resultType));
    }

    @Override
    public <R> CompletableFuture<R> awaitResult(String id, Class<R> resultType, Duration timeout) {
        return awaitAs(id, Checks.notNull("result type", resultType), timeout);
    }

    @Override
    public <R> CompletableFuture<R> awaitResult(String id, TypeRef<R> resultType, Duration timeout) {
        return awaitAs(id, typeOf(resultType), timeout);
    }

    @Override
    public boolean eraseHistory(String id) {
        return Futures.await(store.erase(stored(id)));
    }

    protected HistorySearch searchAllGroups(String id) {
        return store.search(Checks.id(id));
    }

    /** Occurrences are numbered, so the schedule's record tells the ids of the last ones. */
    public List<TaskHistory> occurrences(String storedName, Optional<ScheduleRecord> schedule, int limit) {
        Checks.between("limit", limit, 1, MAX_OCCURRENCES);
        List<String> ids = schedule.stream()
                .flatMap(one -> LongStream.iterate(one.created(), number -> number > 0, number -> number - 1)
                        .limit(limit)
                        .mapToObj(number -> one.occurrenceId(storedName, number)))
                .toList();
        return ids.isEmpty()
                ? List.of()
                : Futures.await(store.read(ids)).stream()
                        .filter(one -> !one.events().isEmpty())
                        .map(TaskHistory.class::cast)
                        .toList();
    }

    @SuppressWarnings("unchecked") // The codec is given the type, and a primitive one has no cast.
    private <R> Optional<R> resultAs(String id, Type type) {
        return requireKept(Futures.await(store.read(stored(id))), describe(id))
                .ending()
                .flatMap(StoredEvent::run)
                .flatMap(RunRecord::result)
                .map(bytes -> (R) results.decode(bytes, type, describe(id)));
    }

    @SuppressWarnings("unchecked") // As above.
    private <R> CompletableFuture<R> awaitAs(String id, Type type, Duration timeout) {
        String storedId = stored(id);
        CompletableFuture<byte[]> bytes = new ResultWait(
                        store.type().store(), describe(id), () -> results.poll(store, storedId))
                .start(Checks.positive("timeout", timeout));
        CompletableFuture<R> result = store.type().pendingWrites().handOver(bytes.thenApply(stored ->
                (R) results.decode(stored, type, describe(id))));
        // A caller that cancels its future ends the polling.
        var unused = result.whenComplete((value, failure) -> bytes.cancel(false));
        return result;
    }

    private String stored(String id) {
        return Grouped.joinId(group, Checks.id(id));
    }

    private String describe(String id) {
        return "Task " + Checks.quote(id, Checks.MAX_ID_BYTES)
                + group.map(name -> " in group " + Checks.quote(name)).orElse("") + " of type "
                + Checks.quote(store.type().name());
    }

    /** Only a task type may look into a reference. */
    private static Type typeOf(TypeRef<?> reference) {
        return TaskType.of("result", Checks.notNull("result type", reference)).payloadType();
    }
}
