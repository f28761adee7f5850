package io.duetime.internal.batches;

import io.duetime.BatchInfo;
import io.duetime.BatchResult;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A run's way to the batch of which its task is a member or a final step. Thread-safe. */
public final class RunsBatch {
    private final Store store;
    private final Queues queues;
    private final BatchTag batch;
    private final String idempotencyKey;

    /** How many of this run's calls have begun with each member without an id. */
    private final Map<String, Integer> callsByFirstMember = new ConcurrentHashMap<>();

    public RunsBatch(Store store, Queues queues, BatchTag batch, String idempotencyKey) {
        this.store = store;
        this.queues = queues;
        this.batch = batch;
        this.idempotencyKey = idempotencyKey;
    }

    public Optional<BatchInfo> read() {
        return Futures.await(new BatchStore(store.redis()).load(batch.key()))
                .filter(found -> !found.isExpired())
                .map(found -> BatchView.read(store, List.of(found)).get(0));
    }

    public <T> BatchResult add(TaskType<T> type, Iterable<? extends Task<? extends T>> tasks) {
        if (!batch.isMember()) {
            throw new IllegalStateException("A final step cannot add members to batch " + Checks.quote(batch.id())
                    + ", which has ended. Submit another with context.batch(name)");
        }
        List<Source<?>> sources = List.of(Source.of(queues, type, tasks));
        Source.prepare(store, sources, List.of());
        MemberWriter writer = new MemberWriter(store, false);
        Names names = new Names();
        try {
            Chunks.forEach(
                    sources,
                    chunk ->
                            writer.write(batch, chunk.stream().map(names::place).toList(), null));
            writer.await();
        } finally {
            writer.settle();
        }
        return writer.result(batch.id(), false);
    }

    /**
     * Names one call's members that have no id, by the adding task and all such members up to each. A retry that skips
     * an earlier call, as {@code once} does, gets the same names. One that adds other members gets new ones.
     */
    private final class Names {
        private byte[] hash = Bytes.EMPTY;

        Member place(Source.Candidate candidate) {
            if (candidate.hasId()) {
                return candidate.withOwnId();
            }
            if (hash.length == 0) {
                String first = HexFormat.of().formatHex(Hashes.chain(Bytes.EMPTY, candidate.identity()));
                hash = Bytes.of(idempotencyKey + " " + callsByFirstMember.merge(first, 1, Integer::sum) + " ");
            }
            hash = Hashes.chain(hash, candidate.identity());
            return candidate.withId(HexFormat.of().formatHex(hash));
        }
    }
}
