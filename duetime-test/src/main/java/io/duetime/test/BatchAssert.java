package io.duetime.test;

import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Batches;
import java.util.Optional;
import java.util.function.Function;
import org.opentest4j.AssertionFailedError;

/** Assertions on one batch. Each reads Redis anew. The counts are those of its members. */
public final class BatchAssert {
    private final Batches batches;
    private final String id;

    BatchAssert(Batches batches, String id) {
        this.batches = batches;
        this.id = id;
    }

    public BatchAssert hasState(BatchState state) {
        return expect("state", state, BatchInfo::state);
    }

    public BatchAssert hasTotal(long count) {
        return expect("total", count, BatchInfo::total);
    }

    public BatchAssert hasCompleted(long count) {
        return expect("completed", count, BatchInfo::completed);
    }

    public BatchAssert hasDead(long count) {
        return expect("dead", count, BatchInfo::dead);
    }

    public BatchAssert hasCancelled(long count) {
        return expect("cancelled", count, BatchInfo::cancelled);
    }

    public BatchAssert hasUnfinished(long count) {
        return expect("unfinished", count, BatchInfo::unfinished);
    }

    /** Checks that it was never submitted, or that its retention has ended. */
    public BatchAssert isAbsent() {
        Optional<BatchInfo> found = batches.find(id);
        if (found.isPresent()) {
            throw new AssertionFailedError("batch " + id + ": expected none but found " + found.get());
        }
        return this;
    }

    private BatchAssert expect(String what, Object expected, Function<BatchInfo, Object> read) {
        String start = "batch " + id + ": expected " + what + " " + expected + " but found ";
        BatchInfo batch = batches.find(id).orElseThrow(() -> new AssertionFailedError(start + "no such batch"));
        Object actual = read.apply(batch);
        if (!expected.equals(actual)) {
            String waiting = batch.waitsForTypes().isEmpty() ? "" : ", which waits for " + batch.waitsForTypes();
            throw new AssertionFailedError(start + batch + waiting, expected, actual);
        }
        return this;
    }
}
