package io.duetime.internal.store.tasks;

import io.duetime.CancelCondition;
import io.duetime.CancelIfOutcome;
import io.duetime.CancelOutcome;
import io.duetime.Page;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.paging.Index;
import io.duetime.internal.store.paging.Pager;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.StepLog;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Changes and reads a type's tasks by id. */
public final class TaskStore {
    private static final Script SCHEDULE = Script.write("tasks/schedule").maxItems(500);

    /** A task with a group costs Redis about four times as much to store, so fewer go into one call. */
    private static final Script SCHEDULE_IN_GROUPS = SCHEDULE.maxItems(125);

    private static final Script RESCHEDULE = Script.write("tasks/reschedule");
    private static final Script CANCEL = Script.write("tasks/cancel");
    private static final Script CANCEL_IF = Script.write("tasks/cancel-if");
    private static final Script RECORD_STEPS = Script.write("tasks/record-steps");
    private static final Script FIND = Script.harmless("tasks/find");

    private final TypeStore type;
    private final Needs needs;

    public TaskStore(TypeStore type, Needs needs) {
        this.type = type;
        this.needs = needs;
    }

    public TypeStore type() {
        return type;
    }

    public Needs needs() {
        return needs;
    }

    public CompletableFuture<List<ScheduleOutcome>> schedule(List<NewTask> tasks) {
        List<Item> items = new ArrayList<>(tasks.size());
        Needs all = needs;
        for (NewTask task : tasks) {
            items.add(task.item());
            all = all.and(task.features());
        }
        boolean hasGroups =
                all.features().contains(Feature.FAIR_GROUPS) || all.features().contains(Feature.ORDERED_GROUPS);
        return type.write(all, hasGroups ? SCHEDULE_IN_GROUPS : SCHEDULE, items)
                .thenApply(letters -> Verdict.allAs(ScheduleOutcome.class, letters));
    }

    public CompletableFuture<RescheduleOutcome> reschedule(String id, DueTime due) {
        ByteBuffer options = ByteBuffer.allocate(DueTime.BYTES);
        due.appendTo(options);
        return type.writeIfUsed(needs, RESCHEDULE, Item.ofTask(id, options.array()))
                .thenApply(verdict -> verdict.as(RescheduleOutcome.class));
    }

    public CompletableFuture<List<CancelOutcome>> cancel(List<String> ids) {
        return type.writeIfUsed(needs, CANCEL, ids.stream().map(Item::ofTask).toList())
                .thenApply(letters -> Verdict.allAs(CancelOutcome.class, letters));
    }

    public CompletableFuture<List<CancelIfOutcome>> cancelIf(List<Map.Entry<String, CancelCondition>> conditions) {
        List<Item> items = conditions.stream()
                .map(one -> Item.ofTask(
                        one.getKey(),
                        one.getValue().isOnlyWhileWaiting() ? Bytes.of(1) : Bytes.EMPTY,
                        one.getValue().version().map(HexFormat.of()::parseHex).orElse(Bytes.EMPTY)))
                .toList();
        return type.writeIfUsed(needs, CANCEL_IF, items)
                .thenApply(letters -> Verdict.allAs(CancelIfOutcome.class, letters));
    }

    /** Tells whether the claim still owns its task. */
    public CompletableFuture<Boolean> recordSteps(String id, long claimId, Map<String, byte[]> steps) {
        byte[] claim = ByteBuffer.allocate(Long.BYTES).putLong(claimId).array();
        return type.writeIfUsed(needs, RECORD_STEPS, Item.ofTask(id, claim, StepLog.encode(steps)))
                .thenApply(verdict -> verdict == Verdict.DONE);
    }

    public CompletableFuture<Optional<TaskInfo>> find(String id) {
        return type.read(needs, FIND, Routing.keyOf(id), List.of(Bytes.of(id))).thenCompose(reply -> {
            Reply found = reply.isEmpty() ? reply : reply.nested(0);
            return !found.isEmpty() && found.text(0).equals("dead")
                    ? new DeadStore(type, needs).find(found.text(1))
                    : CompletableFuture.completedFuture(StoredTask.live(type, id, found));
        });
    }

    /** Reads tasks of one partition, as many as fit into one reply. Those that have ended are empty. */
    public CompletableFuture<List<Optional<TaskInfo>>> findLive(List<String> ids) {
        return type.read(
                        needs,
                        FIND,
                        Routing.keyOf(ids.get(0)),
                        ids.stream().map(Bytes::of).toList())
                .thenApply(reply -> IntStream.range(0, reply.size())
                        .mapToObj(at -> StoredTask.live(type, ids.get(at), reply.nested(at)))
                        .toList());
    }

    /** Like {@link #findLive}, for dead keys. */
    public CompletableFuture<List<Optional<TaskInfo>>> findDead(List<String> keys) {
        return type.read(
                        needs,
                        DeadStore.FIND_DEAD,
                        Routing.keyOf(DeadStore.idOf(keys.get(0))),
                        keys.stream().map(Bytes::of).toList())
                .thenApply(reply -> IntStream.range(0, reply.size())
                        .mapToObj(at -> StoredTask.dead(type, keys.get(at), reply.nested(at)))
                        .toList());
    }

    public CompletableFuture<Page<TaskInfo>> list(TaskState state, @Nullable String cursor, int limit) {
        Pager.Reader<TaskInfo> ifStillThere =
                (id, found) -> StoredTask.live(type, id, found).filter(task -> task.state() == state);
        Pager<TaskInfo> pager = switch (state) {
            case WAITING -> new Pager<>(Index.DUE, FIND, ifStillThere);
            case RUNNING -> new Pager<>(Index.LEASES, FIND, ifStillThere);
            case COMPLETED -> new Pager<>(Index.KEPT, FIND, ifStillThere);
            case DEAD ->
                new Pager<>(Index.DEAD, DeadStore.FIND_DEAD, (key, found) -> StoredTask.dead(type, key, found));
        };
        return pager.page(type, needs, cursor, limit);
    }
}
