package io.duetime.internal.batches;

import io.duetime.BatchBuilder;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Batches;
import io.duetime.Page;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.support.Futures;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An instance's way to its namespace's batches. Thread-safe. */
public final class DefaultBatches implements Batches {
    private static final int MAX_PAGE_SIZE = 100;

    private final Store store;
    private final Queues queues;
    private final BatchStore records;
    private final Reviewer reviewer;

    public DefaultBatches(Store store, Queues queues) {
        this.store = store;
        this.queues = queues;
        this.records = new BatchStore(store.redis());
        this.reviewer = new Reviewer(store);
    }

    static String checkId(String id) {
        return Checks.text("batch id", id, Checks.MAX_ID_BYTES);
    }

    public BatchBuilder begin(String id) {
        return new DefaultBatchBuilder(store, queues, id);
    }

    /** Returns what workers use to move batches on. */
    public Reviewer reviewer() {
        return reviewer;
    }

    public RunsBatch ofRun(BatchTag batch, String idempotencyKey) {
        return new RunsBatch(store, queues, batch, idempotencyKey);
    }

    /** Reviews a batch that only waits for that, so that the answer is right even if no worker is there. */
    @Override
    public Optional<BatchInfo> find(String id) {
        return Futures.await(records.find(checkId(id))).flatMap(batch -> {
            BatchInfo info = view(batch);
            boolean waitsForReview = info.state() == BatchState.CANCELLING
                    || (info.unfinished() == 0 && info.state() == BatchState.RUNNING);
            if (!waitsForReview || !info.hasCurrentCounts()) {
                return Optional.of(info);
            }
            reviewer.reviewNow(batch.key());
            return Futures.await(records.find(id)).map(this::view);
        });
    }

    @Override
    public Page<BatchInfo> list(@Nullable String cursor, int limit) {
        return page(false, cursor, limit);
    }

    @Override
    public Page<BatchInfo> listUnfinished(@Nullable String cursor, int limit) {
        return page(true, cursor, limit);
    }

    @Override
    public boolean cancel(String id) {
        Optional<Long> key = Futures.await(records.cancel(checkId(id)));
        boolean hasMore = key.isPresent();
        while (hasMore) {
            hasMore = reviewer.reviewNow(key.orElseThrow());
        }
        return key.isPresent();
    }

    @Override
    public Page<DeadMember> deadMembers(String id, @Nullable String cursor, int limit) {
        return DeadMembers.page(
                store, checkId(id), cursor, Checks.between("page size", limit, 1, Checks.MAX_PAGE_SIZE));
    }

    private BatchInfo view(StoredBatch batch) {
        return BatchView.read(store, List.of(batch)).get(0);
    }

    private Page<BatchInfo> page(boolean onlyUnfinished, @Nullable String cursor, int limit) {
        Checks.between("page size", limit, 1, MAX_PAGE_SIZE);
        Page<StoredBatch> page = Futures.await(records.list(onlyUnfinished, cursor, limit));
        return new Slice<>(BatchView.read(store, page.items()), page.next());
    }
}
