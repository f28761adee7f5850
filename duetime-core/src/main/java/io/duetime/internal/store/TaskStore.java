package io.duetime.internal.store;

import io.duetime.CancelOutcome;
import io.duetime.Page;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Changes and reads a type's tasks by id. */
public final class TaskStore {
    private final TypeStore type;

    public TaskStore(TypeStore type) {
        this.type = type;
    }

    public CompletableFuture<List<ScheduleOutcome>> schedule(List<NewTask> tasks) {
        List<Item> items = new ArrayList<>(tasks.size());
        for (NewTask task : tasks) {
            ByteBuffer options = ByteBuffer.allocate(1 + DueTime.BYTES).put((byte) (task.replacing() ? 1 : 0));
            task.due().appendTo(options);
            items.add(Item.ofTask(task.id(), options.array(), task.body()));
        }
        // A task that replaces is likely to find its id taken, which the shortcut would only find out.
        Script script = tasks.size() == 1 && !tasks.get(0).replacing() ? Script.SCHEDULE_ONE : Script.SCHEDULE;
        return Writes.creating(type, script, items).thenApply(Verdicts.SCHEDULE::ofAll);
    }

    public CompletableFuture<RescheduleOutcome> reschedule(String id, DueTime due) {
        ByteBuffer options = ByteBuffer.allocate(DueTime.BYTES);
        due.appendTo(options);
        Item item = Item.ofTask(id, options.array());
        return Writes.one(type, Script.RESCHEDULE, item).thenApply(Verdicts.RESCHEDULE::of);
    }

    public CompletableFuture<List<CancelOutcome>> cancel(List<String> ids) {
        List<Item> items = ids.stream().map(Item::ofTask).toList();
        return Writes.existing(type, Script.CANCEL, items).thenApply(Verdicts.CANCEL::ofAll);
    }

    /** Tells whether the claim still owns its task. */
    public CompletableFuture<Boolean> recordSteps(Claim claim, Map<String, byte[]> steps) {
        byte[] claimId =
                ByteBuffer.allocate(Long.BYTES).putLong(claim.state().claim()).array();
        return Writes.one(type, Script.RECORD_STEPS, Item.ofTask(claim.id(), claimId, StepLog.encode(steps)))
                .thenApply(verdict -> verdict == Writes.YES);
    }

    public CompletableFuture<Optional<TaskInfo>> find(String id) {
        return type.existing(partitions -> {
            if (partitions.isEmpty()) {
                return CompletableFuture.completedFuture(Optional.empty());
            }
            Partition partition = Partition.of(partitions, Routing.keyOf(id));
            return partition.read(Script.FIND, List.of(Bytes.of(id))).thenCompose(reply -> {
                Reply found = reply.isEmpty() ? reply : reply.nested(0);
                return !found.isEmpty() && found.text(0).equals("dead")
                        ? new DeadStore(type).find(found.text(1))
                        : CompletableFuture.completedFuture(StoredTask.live(id, found));
            });
        });
    }

    public CompletableFuture<Page<TaskInfo>> list(TaskState state, @Nullable String cursor, int limit) {
        Index index = switch (state) {
            case WAITING -> Index.DUE;
            case RUNNING -> Index.LEASES;
            case COMPLETED -> Index.KEPT;
            case DEAD -> Index.DEAD;
        };
        Pager<TaskInfo> pager = index == Index.DEAD
                ? new Pager<>(index, Script.FIND_DEAD, (key, reply, at) -> StoredTask.dead(key, reply.nested(at)))
                : new Pager<>(
                        index,
                        Script.FIND,
                        (id, reply, at) -> StoredTask.live(id, reply.nested(at)).filter(task -> task.state() == state));
        return pager.page(type, cursor, limit);
    }
}
