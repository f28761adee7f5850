package io.duetime.internal.batches;

import io.duetime.BatchClosedException;
import io.duetime.BatchResult;
import io.duetime.StoreException;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.WriteLane;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Futures;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes members a chunk at a time. One chunk is on its way while the caller fills the next, so memory is bounded and
 * members keep their order. For one thread.
 */
final class MemberWriter {
    private static final int MAX_LISTED_IDS = 100;

    /** A ticket is fenced off only by a review within one round trip, so a second try nearly always passes. */
    private static final int MAX_TRIES = 100;

    /** Another submit has sealed the batch. */
    static final class AlreadySealed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private record Result(
            String batchId,
            boolean wasAlreadySubmitted,
            long added,
            long repeated,
            long idsTaken,
            List<String> someTakenIds)
            implements BatchResult {}

    private final BatchStore batches;
    private final ShareStore shares;
    private final Executor background;
    private final boolean isSubmit;
    private final Map<Partition, Long> newMembers = new HashMap<>();
    private final List<String> takenIds = new ArrayList<>();
    private CompletableFuture<?> inFlight = CompletableFuture.allOf();
    private long added;
    private long repeated;
    private long idsTaken;

    MemberWriter(Store store, boolean isSubmit) {
        this.batches = new BatchStore(store.redis());
        this.shares = new ShareStore(store);
        this.background = store.background();
        this.isSubmit = isSubmit;
    }

    static IllegalArgumentException tooManyPartitions() {
        return new IllegalArgumentException(
                "The types of a batch may have " + BatchStore.MAX_SHARES + " partitions together, but these have more");
    }

    /** Throws what a refusal by the batch's record means. */
    static void requireDone(Verdict verdict, String batchId) {
        String batch = "Batch " + Checks.quote(batchId, Checks.MAX_ID_BYTES);
        switch (verdict) {
            case DONE -> {}
            case EXISTS -> throw new AlreadySealed();
            case POSTPONED -> throw tooManyPartitions();
            case OTHER_VERSION ->
                throw new IllegalStateException(batch + " was begun with other members. Those without ids are known"
                        + " by their position, so a repeat must give the same ones in the same order. Give them ids,"
                        + " or cancel the batch and use another batch id");
            default ->
                throw new BatchClosedException(batch + " takes no more members: it was cancelled, was not sealed by"
                        + " its deadline, has completed or is no longer kept");
        }
    }

    /** Sends a chunk, once the one before it is stored. */
    void write(BatchTag batch, List<Member> chunk, BatchStore.@Nullable Fingerprint fingerprint) {
        await();
        if (!chunk.isEmpty()) {
            inFlight = send(batch, chunk, fingerprint, MAX_TRIES);
        }
    }

    void await() {
        await(inFlight);
    }

    /** Waits for a call that comes after others, whose own failure would say that nothing was written. */
    <T> T await(CompletableFuture<T> call) {
        try {
            return Futures.await(call);
        } catch (StoreException e) {
            if (!hasStoredAny()) {
                throw e;
            }
            throw new StoreException(
                    "A part of the batch's members is stored. Repeat the call to finish it. Its last step failed: "
                            + e.getMessage(),
                    true,
                    e);
        }
    }

    private synchronized boolean hasStoredAny() {
        return added + idsTaken > 0;
    }

    /** For a caller that has failed: nothing of its call is written after it has thrown. */
    void settle() {
        inFlight.exceptionally(failure -> null).join();
    }

    /** Returns how many members each partition has gained. Call after {@link #await}, as {@link #result} too. */
    Map<Partition, Long> newMembers() {
        return newMembers;
    }

    BatchResult result(String batchId, boolean wasAlreadySubmitted) {
        return new Result(batchId, wasAlreadySubmitted, added, repeated, idsTaken, List.copyOf(takenIds));
    }

    private CompletableFuture<Void> send(
            BatchTag batch, List<Member> members, BatchStore.@Nullable Fingerprint fingerprint, int triesLeft) {
        Map<Partition, List<Member>> byPartition = members.stream().collect(Collectors.groupingBy(Member::partition));
        return batches.admit(batch.key(), isSubmit, fingerprint, byPartition.keySet())
                .thenComposeAsync(
                        admission -> {
                            requireDone(admission.verdict(), batch.id());
                            return WriteLane.together(byPartition.values().stream()
                                    .map(own -> shares.add(batch, admission.ticket(), own)
                                            .thenApply(verdicts -> count(own, verdicts)))
                                    .toList());
                        },
                        background)
                .thenCompose(parts -> {
                    List<Member> refused = parts.stream().flatMap(List::stream).toList();
                    if (!refused.isEmpty() && triesLeft == 1) {
                        throw new StoreException(
                                "Batch " + Checks.quote(batch.id()) + " keeps refusing members, so some are not stored",
                                true,
                                null);
                    }
                    return refused.isEmpty() ? CompletableFuture.allOf() : send(batch, refused, null, triesLeft - 1);
                });
    }

    /** Returns the members that need a new ticket. */
    private synchronized List<Member> count(List<Member> members, byte[] verdicts) {
        List<Member> refused = new ArrayList<>();
        long before = added + idsTaken;
        for (int i = 0; i < verdicts.length; i++) {
            switch (Verdict.of(verdicts[i])) {
                case CREATED -> added++;
                case UNCHANGED -> repeated++;
                case EXISTS -> {
                    if (idsTaken++ < MAX_LISTED_IDS) {
                        takenIds.add(Grouped.nameOf(members.get(i).storedId()));
                    }
                }
                default -> refused.add(members.get(i));
            }
        }
        newMembers.merge(members.get(0).partition(), added + idsTaken - before, Long::sum);
        return refused;
    }
}
