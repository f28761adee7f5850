package io.duetime.internal.store.batches;

import io.duetime.internal.store.Partition;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What tells a partition's workers to review batches: its signals, and the time at which to read the agenda. */
public final class Signals {
    /** The letters under which a turn's answer has the two waits. */
    public static final char WAIT = 'b';

    public static final char AGENDA_WAIT = 'a';

    private static final Script TAKE = Script.harmless("batches/take-signals");
    private static final Script DROP = Script.harmless("batches/drop-signal");
    private static final Script PLAN = Script.harmless("batches/plan-agenda-check");

    /** The batches whose signals a worker has leased. */
    public record Taken(long leaseEnd, List<Long> keys) {}

    private Signals() {}

    public static CompletableFuture<Taken> take(Partition partition) {
        return change(partition, TAKE).thenApply(reply -> new Taken(reply.number(0), BatchStore.keysFrom(reply, 1)));
    }

    public static CompletableFuture<?> drop(Partition partition, long key, long leaseEnd) {
        return change(partition, DROP, StoredBatch.bytesOf(key), Bytes.of(leaseEnd));
    }

    public static CompletableFuture<?> checkAgendaAfter(Partition partition, long micros) {
        return change(partition, PLAN, Bytes.of(micros));
    }

    private static CompletableFuture<Reply> change(Partition partition, Script script, byte[]... arguments) {
        return partition.change(partition.redis().request(script, List.of(arguments)), Set.of());
    }
}
