package io.duetime.internal.followups;

import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.relay.TaskMessage;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Prepares the follow-ups of one type's runs. {@code settled.lua} is the other side. Thread-safe. */
public final class FollowUps {
    private final Queues queues;
    private final TypeStore source;
    private final Needs needs;

    public FollowUps(Queues queues, TypeStore source, Needs needs) {
        this.queues = queues;
        this.source = source;
        this.needs = needs;
    }

    /**
     * Checks and encodes a follow-up of this task, and adds it to the run's list. Whatever Redis could refuse later is
     * found out here, while the handler can still be told. That takes a call only at an instance's first use.
     */
    public <T> void add(FollowUpList list, String storedId, TaskType<T> declared, Task<? extends T> task) {
        TaskType<T> type = queues.resolve(declared);
        NewTask encoded = queues.encode(type, task);
        list.checkRoomFor(encoded.body().length);
        Needs ofTarget = Needs.of(type);
        List<Partition> targets = Futures.await(open(source.store().type(type), ofTarget));
        String key = Routing.keyOf(encoded.storedId());
        boolean staysHere = type.name().equals(source.name())
                && Partition.of(targets, key) == Partition.of(targets, Routing.keyOf(storedId));
        Needs ofSource = (staysHere ? needs.and(encoded.features()) : needs).and(Feature.RELAY);
        Futures.await(source.creating(
                ofSource, all -> Partition.of(all, Routing.keyOf(storedId)).open(ofSource.features())));

        TaskMessage message = TaskMessage.of(targets, ofTarget, encoded);
        byte[] target = staysHere ? Bytes.EMPTY : Bytes.of(message.target());
        ByteBuffer entry = ByteBuffer.allocate(Short.BYTES + target.length + Integer.BYTES + message.content().length);
        Bytes.putSized(entry, target).putInt(message.content().length).put(message.content());
        list.add(entry.array(), encoded.body().length);
    }

    private static CompletableFuture<List<Partition>> open(TypeStore type, Needs needs) {
        return type.creating(needs, all -> all.get(0).open(needs.features()).thenApply(done -> all));
    }
}
