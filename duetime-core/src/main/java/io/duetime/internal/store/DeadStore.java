package io.duetime.internal.store;

import io.duetime.ReplayOutcome;
import io.duetime.TaskInfo;
import io.duetime.internal.check.Checks;
import io.duetime.internal.support.Futures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Reads, replays and deletes a type's dead tasks. */
public final class DeadStore {
    private static final Pattern KEY = Pattern.compile("\\p{XDigit}{16}:.+", Pattern.DOTALL);
    private static final int ID_AT = 17;

    private final TypeStore type;

    public DeadStore(TypeStore type) {
        this.type = type;
    }

    static String idOf(String key) {
        return KEY.matcher(key).matches() ? key.substring(ID_AT) : key;
    }

    public CompletableFuture<Optional<TaskInfo>> find(String key) {
        return type.existing(partitions -> partitions.isEmpty()
                ? CompletableFuture.completedFuture(Optional.empty())
                : Partition.of(partitions, item(key).routingKey())
                        .read(Script.FIND_DEAD, List.of(Bytes.of(key)))
                        .thenApply(
                                reply -> reply.isEmpty() ? Optional.empty() : StoredTask.dead(key, reply.nested(0))));
    }

    public CompletableFuture<ReplayOutcome> replay(String key) {
        return Writes.one(type, Script.REPLAY, item(key)).thenApply(Verdicts.REPLAY::of);
    }

    public CompletableFuture<Boolean> delete(String key) {
        return Writes.one(type, Script.DELETE_DEAD, item(key)).thenApply(verdict -> verdict == Writes.YES);
    }

    public long replayAll() {
        return changeAll(Script.REPLAY, 'R');
    }

    public long deleteAll() {
        return changeAll(Script.DELETE_DEAD, 'Y');
    }

    /** Goes from the latest to the earliest, so that it never meets a task that dies meanwhile. */
    private long changeAll(Script script, char success) {
        long changed = 0;
        for (Partition partition : Futures.await(type.existing(CompletableFuture::completedFuture))) {
            List<Index.Entry> entries = Futures.await(Index.DEAD.after(partition, null, Checks.MAX_PAGE_SIZE));
            while (!entries.isEmpty()) {
                List<Item> items =
                        entries.stream().map(entry -> item(entry.name())).toList();
                for (byte verdict : Futures.await(
                        partition.lane().submit(script, items, partition.redis().deadline()))) {
                    changed += verdict == success ? 1 : 0;
                }
                Index.Position last = entries.get(entries.size() - 1).position();
                entries = Futures.await(Index.DEAD.after(partition, last, Checks.MAX_PAGE_SIZE));
            }
        }
        return changed;
    }

    private static Item item(String key) {
        return Item.of(Routing.keyOf(idOf(key)), key);
    }
}
