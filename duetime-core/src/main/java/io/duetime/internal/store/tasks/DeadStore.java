package io.duetime.internal.store.tasks;

import io.duetime.ReplayOutcome;
import io.duetime.TaskInfo;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Item;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.paging.Index;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Reads, replays and deletes a type's dead tasks. */
public final class DeadStore {
    static final Script FIND_DEAD = Script.harmless("dead/find-dead");

    private static final Script REPLAY = Script.write("dead/replay");
    private static final Script DELETE = Script.write("dead/delete-dead");
    private static final Pattern KEY = Pattern.compile("\\p{XDigit}{16}:.+", Pattern.DOTALL);
    private static final int ID_AT = 17;
    private static final int MAX_KEY_BYTES = 2048;

    /** A dead task. If its record is too damaged to hold a payload, {@link TaskInfo#payload} shows the raw bytes. */
    public record Found(TaskInfo task, boolean hasPayload) {}

    private final TypeStore type;
    private final Needs needs;

    public DeadStore(TypeStore type, Needs needs) {
        this.type = type;
        this.needs = needs;
    }

    public static String checkKey(String key) {
        return Checks.text("dead key", key, MAX_KEY_BYTES);
    }

    static String idOf(String key) {
        return KEY.matcher(key).matches() ? key.substring(ID_AT) : key;
    }

    public CompletableFuture<Optional<TaskInfo>> find(String key) {
        return read(key).thenApply(found -> found.map(Found::task));
    }

    public CompletableFuture<Optional<Found>> read(String key) {
        return type.read(needs, FIND_DEAD, item(key).routingKey(), List.of(Bytes.of(key)))
                .thenApply(reply -> reply.isEmpty() ? Optional.empty() : found(key, reply.nested(0)));
    }

    public CompletableFuture<ReplayOutcome> replay(String key) {
        return type.writeIfUsed(needs, REPLAY, item(key)).thenApply(verdict -> verdict.as(ReplayOutcome.class));
    }

    public CompletableFuture<Boolean> delete(String key) {
        return type.writeIfUsed(needs, DELETE, item(key)).thenApply(verdict -> verdict == Verdict.DONE);
    }

    public long replayAll() {
        return changeAll(REPLAY, Verdict.REPLAYED);
    }

    public long deleteAll() {
        return changeAll(DELETE, Verdict.DONE);
    }

    /**
     * Applies the script to the tasks that are dead now, and to none that dies meanwhile. It takes the earliest first,
     * so that an ordered group's replays begin in order.
     */
    private long changeAll(Script script, Verdict success) {
        AtomicLong changed = new AtomicLong();
        for (Partition partition : Futures.await(type.existing(needs, CompletableFuture::completedFuture))) {
            long latest = Futures.await(Index.DEAD.after(partition, null, 1)).stream()
                    .mapToLong(entry -> entry.position().score())
                    .findFirst()
                    .orElse(Micros.NONE);
            Index.DEATHS.walk(partition, page -> {
                List<Item> items = page.stream()
                        .filter(entry -> entry.position().score() <= latest)
                        .map(entry -> item(entry.name()))
                        .toList();
                if (!items.isEmpty()) {
                    for (byte verdict : Futures.await(partition.lane().submit(script.by(needs.actor()), items))) {
                        changed.addAndGet(verdict == success.letter() ? 1 : 0);
                    }
                }
                return items.size() == page.size();
            });
        }
        return changed.get();
    }

    private Optional<Found> found(String key, Reply reply) {
        return StoredTask.dead(type, key, reply).map(task -> new Found(task, Body.decode(reply.bytes(2)) != null));
    }

    private static Item item(String key) {
        return Item.of(Routing.keyOf(idOf(key)), key);
    }
}
