package io.duetime.internal.batches;

import io.duetime.BatchState;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.Address;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Share;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.batches.Signals;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.OncePerMinute;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves batches on. A review loads a batch's record, visits all its shares, reports what it found, and starts a final
 * step that is due. Anyone may review any batch at any time, several at once, and may be cut off at any point.
 */
public final class Reviewer {
    /** Of each chore at one partition. A review that waits for a master that is away must not hold up the next. */
    public static final int RUNS_AT_ONCE = 16;

    private static final Logger log = LoggerFactory.getLogger(Reviewer.class);
    private static final long AGENDA_EVERY = Micros.of(Duration.ofSeconds(5));

    /** Of all shares together, though each gets one. So a review ends well within its lease, and the next goes on. */
    private static final int MAX_VISITS = 100;

    private final BatchStore batches;
    private final ShareStore shares;
    private final Redis redis;
    private final OncePerMinute failures = new OncePerMinute();
    private final Turnstile toRecords = new Turnstile();
    /** One each, so that a partition whose master is away holds up only the batches that have a share there. */
    private final Map<Address, Turnstile> toPartitions = new ConcurrentHashMap<>();

    public Reviewer(Store store) {
        this.batches = new BatchStore(store.redis());
        this.shares = new ShareStore(store);
        this.redis = store.redis();
    }

    /** Reviews the batches whose members in this partition have all ended. */
    public CompletableFuture<?> followSignals(Partition partition) {
        return Signals.take(partition)
                .thenCompose(taken -> Futures.forEach(
                        taken.keys(),
                        key -> load(key)
                                .thenCompose(found ->
                                        found.map(this::review).orElseGet(() -> purge(key, Address.of(partition))))
                                .thenCompose(hasMore -> Signals.drop(partition, key, taken.leaseEnd()))
                                .thenApply(dropped -> key)));
    }

    /** Reviews what the agenda says is due, and notes in this partition when to read it again. */
    public CompletableFuture<?> followAgenda(Partition partition) {
        // Planned first, so that the partition's other workers do not ask too, even while the agenda's master is away.
        return Signals.checkAgendaAfter(partition, AGENDA_EVERY)
                .thenCompose(planned -> reviewDue())
                .thenCompose(nextIn -> nextIn == Micros.NONE || nextIn >= AGENDA_EVERY
                        ? CompletableFuture.allOf()
                        : Signals.checkAgendaAfter(partition, nextIn).thenRun(() -> {}));
    }

    /** Returns the microseconds until more may be due, or {@link Micros#NONE}. */
    private CompletableFuture<Long> reviewDue() {
        return batches.takeAgenda()
                .thenCompose(agenda -> Futures.forEach(agenda.keys(), this::tryReview)
                        .thenApply(done -> done.isEmpty() ? agenda.nextIn() : 0));
    }

    /** Tells whether a cancel or a removal has more to do. A failure is only logged, as the agenda repeats the review. */
    private CompletableFuture<Boolean> tryReview(long key) {
        return load(key)
                .thenCompose(found -> found.map(this::review).orElse(CompletableFuture.completedFuture(false)))
                .exceptionally(failure -> {
                    if (failures.mayWarn()) {
                        log.warn(
                                "A batch could not be moved on, and workers keep trying: {}",
                                Futures.unwrap(failure).toString());
                    }
                    return false;
                });
    }

    /** Like {@link #tryReview}, on the caller's thread. */
    boolean reviewNow(long key) {
        return awaitAWhile(tryReview(key));
    }

    /** Reviews what the agenda says is due, on the caller's thread. A failure is left to the next round. */
    void reviewDueNow() {
        awaitAWhile(reviewDue().handle((nextIn, failure) -> false));
    }

    /** A review may wait behind many others. It then goes on without its caller. */
    private boolean awaitAWhile(CompletableFuture<Boolean> review) {
        long nanos = 2 * redis.settings().callTimeout().toNanos();
        return Futures.await(review.completeOnTimeout(false, nanos, TimeUnit.NANOSECONDS));
    }

    private CompletableFuture<Boolean> review(StoredBatch batch) {
        if (batch.state() == BatchState.OPEN) {
            return CompletableFuture.completedFuture(false);
        }
        int visitsEach = MAX_VISITS / Math.max(1, batch.shares().size());
        return Futures.forEach(List.copyOf(batch.shares().keySet()), address -> visit(batch, address, visitsEach))
                .thenCompose(visits -> {
                    boolean hasMore = visits.stream().anyMatch(ShareStore.Visit::hasMore);
                    List<Share> found =
                            visits.stream().map(ShareStore.Visit::share).toList();
                    return toRecords
                            .pass(redis.deadline(), () -> batches.conclude(batch, !hasMore, found))
                            .thenCompose(conclusion -> act(batch, conclusion))
                            .thenApply(done -> hasMore);
                });
    }

    private CompletableFuture<ShareStore.Visit> visit(StoredBatch batch, Address address, int visitsLeft) {
        return callAt(address, () -> shares.visit(batch, address))
                .thenCompose(visit -> visit.hasMore() && visitsLeft > 1
                        ? visit(batch, address, visitsLeft - 1)
                        : CompletableFuture.completedFuture(visit));
    }

    private CompletableFuture<List<Boolean>> act(StoredBatch before, BatchStore.Conclusion conclusion) {
        if (!before.isExpired()
                && conclusion.batch().map(StoredBatch::isExpired).orElse(true)) {
            // Another review has removed the batch meanwhile, and our visits may have made its shares anew.
            return Futures.forEach(List.copyOf(before.shares().keySet()), address -> purge(before.key(), address));
        }
        return Futures.forEach(
                conclusion.dueSteps(),
                step -> shares.start(before, step).thenApply(verdict -> {
                    if (verdict == Verdict.EXISTS) {
                        log.warn(
                                "The final step of batch {} was not scheduled, since another task holds its id",
                                Checks.quote(before.id(), Checks.MAX_ID_BYTES));
                    }
                    return false;
                }));
    }

    private CompletableFuture<Optional<StoredBatch>> load(long key) {
        return toRecords.pass(redis.deadline(), () -> batches.load(key));
    }

    private <T> CompletableFuture<T> callAt(Address address, Supplier<CompletableFuture<T>> call) {
        return toPartitions.computeIfAbsent(address, unused -> new Turnstile()).pass(redis.deadline(), call);
    }

    private CompletableFuture<Boolean> purge(long key, Address address) {
        return callAt(address, () -> shares.purge(key, address))
                .thenCompose(hasMore -> hasMore ? purge(key, address) : CompletableFuture.completedFuture(false));
    }
}
