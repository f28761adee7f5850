package io.duetime.internal.store.relay;

import io.duetime.TaskType;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.relay.TaskMessage.Arrived;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Schedules the task of each {@link TaskMessage} exactly once. {@code deliver-tasks.lua} says how. */
final class TaskCourier implements Courier {
    static final char KIND = 't';

    private static final Logger log = LoggerFactory.getLogger(TaskCourier.class);
    private static final Script DELIVER = Script.write("relay/deliver-tasks");

    private final Store store;

    TaskCourier(Store store) {
        this.store = store;
    }

    @Override
    public boolean leavesMarks() {
        return true;
    }

    @Override
    public CompletableFuture<?> deliver(Delivery delivery) {
        TaskMessage.Target target = TaskMessage.Target.parse(delivery.target());
        Needs needs = new Needs(OptionalInt.empty(), target.features());
        List<Arrived> tasks = tasksOf(delivery);
        TaskType<?> type = TaskType.of(target.type(), byte[].class);
        return store.typeAsStored(target.count() == 0 ? type : type.partitions(target.count()))
                .creating(
                        needs,
                        partitions -> Futures.forEach(
                                List.copyOf(spread(tasks, target, partitions).entrySet()),
                                share -> send(delivery, share.getKey(), needs, share.getValue())));
    }

    /** All belong to the target's partition, unless the sender knew no count, or the type was made anew with another. */
    private static Map<Partition, List<Arrived>> spread(
            List<Arrived> tasks, TaskMessage.Target target, List<Partition> partitions) {
        if (partitions.size() == target.count()) {
            return Map.of(partitions.get(target.index()), tasks);
        }
        Map<Partition, List<Arrived>> shares = new HashMap<>();
        if (tasks.isEmpty()) {
            partitions.forEach(partition -> shares.put(partition, List.of()));
        }
        for (Arrived one : tasks) {
            Partition partition = Partition.of(partitions, one.routingKey());
            shares.computeIfAbsent(partition, unused -> new ArrayList<>()).add(one);
        }
        return shares;
    }

    private static List<Arrived> tasksOf(Delivery delivery) {
        List<Arrived> tasks = new ArrayList<>(delivery.messages().size());
        for (Delivery.Message message : delivery.messages()) {
            TaskMessage.read(message)
                    .ifPresentOrElse(
                            tasks::add,
                            () -> log.error("A message of {} is damaged, and is dropped", delivery.source()));
        }
        return tasks;
    }

    private CompletableFuture<Void> send(Delivery delivery, Partition target, Needs needs, List<Arrived> tasks) {
        Partition source = delivery.source();
        ByteBuffer marks = ByteBuffer.allocate(tasks.size() * Long.BYTES);
        List<byte[]> arguments = new ArrayList<>(List.of(
                Bytes.of(Keys.address(source.typeName(), source.index()) + " " + delivery.target()),
                Bytes.of(delivery.token()),
                marks.array()));
        Needs all = needs;
        for (Arrived one : tasks) {
            marks.putLong(one.mark());
            arguments.addAll(one.arguments());
            all = all.and(one.features());
        }
        return target.change(store.redis().request(DELIVER, arguments), all.features())
                .thenAccept(reply -> {
                    if (reply.number(0) > 0) {
                        throw new TokenTooLow(reply.number(0));
                    }
                });
    }
}
