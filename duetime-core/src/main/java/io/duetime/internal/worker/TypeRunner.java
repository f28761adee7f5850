package io.duetime.internal.worker;

import io.duetime.internal.check.Checks;
import io.duetime.internal.store.LimitShares;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TaskStore;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one type on one worker: shares the free slots among its partitions, and sleeps until one needs a turn. */
final class TypeRunner {
    private static final Logger log = LoggerFactory.getLogger(TypeRunner.class);
    private static final Duration REOPEN_PAUSE = Duration.ofSeconds(1);

    private final Workers workers;
    private final WorkerSettings settings;
    private final Binding<?> binding;
    private final TypeStore type;
    private final Slots slots;
    private final Alarm alarm;
    private final Alarm reopening;
    private final AtomicBoolean isCalled = new AtomicBoolean();
    private volatile List<PartitionRunner> partitions = List.of();
    private volatile @Nullable String openFailure;
    private int firstInLine;
    private boolean stopping;

    TypeRunner(Workers workers, WorkerSettings settings, Binding<?> binding, Executor threads) {
        this.workers = workers;
        this.settings = settings;
        this.binding = binding;
        this.type = workers.store().type(binding.type());
        Invoker invoker = new Invoker(workers, binding, new TaskStore(type));
        this.slots = new Slots(
                workers,
                invoker,
                new Dispatcher(threads, settings.executor(), this::reconsiderSoon),
                this::reconsiderSoon);
        this.alarm = new Alarm(workers.loop(), this::reconsider);
        this.reopening = new Alarm(workers.loop(), this::start);
    }

    String name() {
        return type.name();
    }

    Slots slots() {
        return slots;
    }

    /** May be called from any thread. */
    CompletableFuture<?> checkLayout() {
        return type.verifiedPartitions()
                .thenAccept(all -> LimitShares.check(binding.options().limits(), all.get(0)));
    }

    /** May be called from any thread. */
    Optional<String> stallReason() {
        return Optional.ofNullable(openFailure)
                .or(() -> partitions.stream()
                        .flatMap(one -> one.stallReason().stream())
                        .findFirst())
                .or(() -> Optional.of(slots.stuck())
                        .filter(stuck -> stuck > 0)
                        .map(stuck -> stuck + " handlers of type " + Checks.quote(name()) + " are stuck"));
    }

    void start() {
        // After a conflict, only a layout that Redis has confirmed is worth another try.
        CompletableFuture<List<Partition>> found = openFailure == null ? type.partitions() : type.verifiedPartitions();
        workers.loop().onDone(found, this::attach, this::reopenLater);
    }

    void stopClaiming() {
        stopping = true;
        reopening.clear();
        slots.stop();
    }

    void close() {
        alarm.clear();
        slots.close();
        detach();
    }

    void lookNow() {
        partitions.forEach(PartitionRunner::lookNow);
        reconsider();
    }

    boolean hasNoRuns() {
        return slots.isEmpty();
    }

    boolean hasReportedAll() {
        return partitions.stream().noneMatch(PartitionRunner::hasUnsettledRuns);
    }

    boolean isIdle() {
        return (stopping || !partitions.isEmpty())
                && slots.isEmpty()
                && partitions.stream().allMatch(PartitionRunner::isIdle);
    }

    /** May be called from any thread. */
    void reconsiderSoon() {
        if (!isCalled.get() && isCalled.compareAndSet(false, true)) {
            workers.loop().execute(() -> {
                isCalled.set(false);
                reconsider();
            });
        }
    }

    /** Starts whatever turns are needed, and sets the alarm for the next ones. */
    void reconsider() {
        long gatherUntil = slots.gatherUntil();
        long now = Ticks.now();
        if (now < gatherUntil) {
            alarm.noLaterThan(gatherUntil);
            return;
        }
        slots.collect();
        List<PartitionRunner> all = partitions;
        boolean isAwake = !stopping && workers.gate().isAwake();
        int free = isAwake && workers.gate().mayClaim() ? slots.free(now) : 0;
        int wanting = 0;
        for (PartitionRunner partition : all) {
            free -= partition.reservedSlots(now);
            wanting += partition.hasDueTasks(now) ? 1 : 0;
        }
        boolean anyWanting = wanting > 0;
        int first = firstInLine;
        for (int i = 0; i < all.size(); i++) {
            int index = (first + i) % all.size();
            PartitionRunner partition = all.get(index);
            if (free > 0 && partition.hasDueTasks(now)) {
                free -= partition.takeTurn(share(free, wanting--), now);
                firstInLine = index + 1;
            } else if (partition.needsTurn(now, isAwake)) {
                free -= partition.takeTurn(anyWanting ? 0 : share(free, all.size()), now);
            }
        }
        for (PartitionRunner partition : all) {
            alarm.noLaterThan(partition.nextTurnAt(isAwake, free > 0));
        }
    }

    /** For when the stored layout is no longer the one that the partitions were made for. */
    void reopenLater(Throwable failure) {
        if (openFailure == null && !stopping) {
            log.error("Worker {} cannot run type {}, and keeps trying: {}", settings.id(), this, failure.getMessage());
        }
        openFailure = String.valueOf(failure.getMessage());
        detach();
        if (!stopping) {
            reopening.noLaterThan(Ticks.after(REOPEN_PAUSE));
        }
    }

    private void attach(List<Partition> found) {
        if (stopping) {
            return;
        }
        try {
            LimitShares.check(binding.options().limits(), found.get(0));
        } catch (IllegalArgumentException e) {
            reopenLater(e);
            return;
        }
        partitions = found.stream()
                .map(partition -> new PartitionRunner(workers, settings, this, partition, binding.options()))
                .toList();
        partitions.forEach(PartitionRunner::listen);
        firstInLine = ThreadLocalRandom.current().nextInt(found.size());
        openFailure = null;
        reconsider();
    }

    private void detach() {
        partitions.forEach(PartitionRunner::close);
        partitions = List.of();
    }

    private static int share(int free, int among) {
        return Math.max(0, (free + among - 1) / among);
    }

    @Override
    public String toString() {
        return Checks.quote(name());
    }
}
