package io.duetime.internal.store;

import io.duetime.Page;
import io.duetime.Schedules;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Unique;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes and reads a type's schedules by name. */
public final class ScheduleStore {
    private static final byte CHANGED_SINCE = 'S';

    private final TypeStore type;

    public ScheduleStore(TypeStore type) {
        this.type = type;
    }

    public static CompletableFuture<List<StoredSchedule>> due(Partition partition) {
        return partition
                .read(Script.READ_SCHEDULES, List.of())
                .thenApply(reply -> reply.nestedFrom(0).stream()
                        .map(StoredSchedule::orUnreadable)
                        .toList());
    }

    public static CompletableFuture<?> fire(Partition partition, List<Firing> firings) {
        List<byte[]> arguments = new ArrayList<>();
        for (Firing firing : firings) {
            Collections.addAll(
                    arguments,
                    Bytes.of(firing.schedule().name()),
                    firing.schedule().asSeen(),
                    firing.plan());
        }
        return partition.change(partition.request(
                Script.FIRE, Bytes.EMPTY, arguments, partition.redis().deadline(), Request.USUAL_PATIENCE));
    }

    /**
     * Puts schedules, or renews a worker's declaration of them.
     *
     * @param declaredSince when the declaring worker started, or zero for a plain put
     */
    public CompletableFuture<List<Schedules.PutOutcome>> put(
            List<NewSchedule> schedules, long declaredSince, Duration declaredFor) {
        if (schedules.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return type.creating(partitions ->
                        Partition.of(partitions, schedules.get(0).name()).time())
                .thenComposeAsync(
                        now -> {
                            List<Item> items = schedules.stream()
                                    .map(schedule -> item(schedule, now, declaredSince, declaredFor))
                                    .toList();
                            return Writes.creating(type, Script.PUT_SCHEDULE, items);
                        },
                        type.store().background())
                .thenApply(Verdicts.PUT::ofAll);
    }

    public CompletableFuture<Optional<StoredSchedule>> find(String name) {
        return type.existing(partitions -> partitions.isEmpty()
                ? CompletableFuture.completedFuture(Optional.empty())
                : Partition.of(partitions, name)
                        .read(Script.READ_SCHEDULES, List.of(Bytes.of(name)))
                        .thenApply(reply -> reply.isEmpty() ? Optional.empty() : StoredSchedule.of(reply.nested(0))));
    }

    public <T> CompletableFuture<Page<T>> list(@Nullable String cursor, int limit, Function<StoredSchedule, T> view) {
        return new Pager<T>(
                        Index.NAMES,
                        Script.READ_SCHEDULES,
                        (name, reply, at) -> StoredSchedule.of(reply.nested(at)).map(view))
                .page(type, cursor, limit);
    }

    public CompletableFuture<Boolean> remove(String name) {
        return change(Script.REMOVE_SCHEDULE, name).thenApply(verdict -> verdict == Writes.YES);
    }

    public CompletableFuture<Boolean> pause(String name) {
        return change(Script.PAUSE_SCHEDULE, name).thenApply(verdict -> verdict == Writes.YES);
    }

    /** Tells whether the schedule was there, or nothing if it has changed since it was read. */
    public CompletableFuture<Optional<Boolean>> resume(StoredSchedule seen, long next) {
        byte[] time = ByteBuffer.allocate(Double.BYTES).putDouble((double) next).array();
        return change(Script.RESUME_SCHEDULE, seen.name(), seen.asSeen(), time)
                .thenApply(verdict -> verdict == CHANGED_SINCE ? Optional.empty() : Optional.of(verdict == Writes.YES));
    }

    public CompletableFuture<Schedules.TriggerOutcome> trigger(String name) {
        return change(Script.TRIGGER_SCHEDULE, name).thenApply(Verdicts.TRIGGER::of);
    }

    private CompletableFuture<Byte> change(Script script, String name, byte[]... more) {
        return Writes.one(type, script, Item.of(name, name, more));
    }

    private static Item item(NewSchedule schedule, long now, long declaredSince, Duration declaredFor) {
        int overlap = switch (schedule.overlap()) {
            case SKIP -> 0;
            case QUEUE_ONE -> 1;
            case ALLOW -> 2;
        };
        ByteBuffer options = ByteBuffer.allocate(ScheduleRecord.GENERATION_BYTES + 1 + 5 * Double.BYTES)
                .put(Bytes.of(Unique.hex()))
                .put((byte) overlap)
                .putDouble((double) schedule.firstAfter().applyAsLong(now))
                .putDouble((double) schedule.fixedDelay())
                .putDouble((double) schedule.end())
                .putDouble((double) declaredSince)
                .putDouble((double) Micros.of(declaredFor));
        return Item.of(schedule.name(), schedule.name(), options.array(), schedule.recurrence(), schedule.body());
    }
}
