package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.handling.Intake;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.controls.LimitShares;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.support.Futures;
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

    private final Shared shared;
    private final Loop loop;
    private final DefaultWorker.Settings settings;
    private final Invoker.Binding<?> binding;
    private final TypeStore type;
    private final Needs needs;
    private final Listeners listeners;
    private final Slots slots;
    private final Loop.Alarm alarm;
    private final Loop.Alarm reopening;
    private final Intake.Supply supply = this::hasMoreDueBy;
    private final AtomicBoolean isCalled = new AtomicBoolean();
    private volatile List<PartitionRunner> partitions = List.of();
    private volatile @Nullable String openFailure;
    private int firstInLine;
    private boolean stopping;
    private boolean closed;

    TypeRunner(
            Shared shared, DefaultWorker.Settings settings, Invoker.Binding<?> binding, Needs needs, Executor threads) {
        this.shared = shared;
        this.loop = shared.loop();
        this.settings = settings;
        this.binding = binding;
        this.type = shared.store().type(binding.type());
        this.needs = needs;
        this.listeners = new Listeners(shared, threads, this::reconsiderSoon);
        Invoker invoker = new Invoker(shared, listeners, binding, new TaskStore(type, needs));
        this.slots = new Slots(
                shared,
                listeners,
                invoker,
                new Dispatcher(threads, settings.executor(), binding.options().concurrency(), this::reconsiderSoon),
                this::reconsiderSoon);
        this.alarm = loop.alarm(this::reconsider);
        this.reopening = loop.alarm(this::start);
    }

    String name() {
        return type.name();
    }

    TypeStore store() {
        return type;
    }

    TaskType<?> declaration() {
        return binding.type();
    }

    Needs needs() {
        return needs;
    }

    HandlerOptions options() {
        return binding.options();
    }

    Listeners listeners() {
        return listeners;
    }

    Slots slots() {
        return slots;
    }

    /** May be called from any thread. */
    CompletableFuture<?> checkLayout() {
        return type.open(needs)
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
                        .map(stuck -> stuck + " handlers of type " + Checks.quote(name()) + " are stuck"))
                .or(() -> listeners.isBlockedFor(options().lease())
                        ? Optional.of("A run listener blocks on an event of type " + Checks.quote(name()))
                        : Optional.empty());
    }

    void start() {
        if (stopping || !partitions.isEmpty()) {
            return;
        }
        // If an Error loses the answer to the call below, this alarm makes us try again.
        reopening.noLaterThan(
                Ticks.after(shared.store().settings().callTimeout().plus(REOPEN_PAUSE)));
        // At first we do not wait for Redis to confirm the layout, since the master of partition 0 may be away.
        CompletableFuture<List<Partition>> found =
                openFailure == null ? type.creating(needs, CompletableFuture::completedFuture) : type.open(needs);
        loop.after(found, () -> {
            Throwable failure = Futures.failureOf(found);
            if (failure == null) {
                attach(found.join());
            } else if (partitions.isEmpty()) {
                reopenLater(failure);
            }
        });
    }

    /** Goes on from wherever an Error has broken off a step. */
    void repair() {
        if (closed) {
            return;
        }
        isCalled.set(false);
        if (partitions.isEmpty() && !stopping) {
            reopening.noLaterThan(Ticks.after(REOPEN_PAUSE));
        }
        partitions.forEach(PartitionRunner::repair);
        slots.repair();
        listeners.repair();
        reconsider();
    }

    void stopClaiming() {
        stopping = true;
        reopening.clear();
        slots.stop();
    }

    void close() {
        closed = true;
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
                && listeners.untold() == 0
                && partitions.stream().allMatch(PartitionRunner::isIdle);
    }

    /** May be called from any thread. */
    void reconsiderSoon() {
        if (!isCalled.get() && isCalled.compareAndSet(false, true)) {
            loop.execute(() -> {
                isCalled.set(false);
                reconsider();
            });
        }
    }

    /** Starts whatever turns are needed, and sets the alarm for the next ones. */
    void reconsider() {
        if (closed) {
            return;
        }
        for (PartitionRunner partition : partitions) {
            partition.followTurns();
        }
        long gatherUntil = slots.gatherUntil();
        long now = Ticks.now();
        if (now < gatherUntil) {
            alarm.noLaterThan(gatherUntil);
            return;
        }
        slots.collect();
        slots.startWaitingCalls(supply, now);
        listeners.flush();
        List<PartitionRunner> all = partitions;
        boolean isAwake = !stopping && shared.gate().isAwake();
        int free = isAwake ? slots.free(now) : 0;
        for (PartitionRunner partition : all) {
            free -= partition.reservedSlots(now);
        }
        SlotShares.Want[] wants = new SlotShares.Want[all.size()];
        for (int index = 0; index < wants.length; index++) {
            wants[index] = all.get(index).want(now, isAwake, free);
        }
        int first = firstInLine;
        int[] shares = SlotShares.divide(free, wants, first);
        for (int i = 0; i < shares.length; i++) {
            int index = (first + i) % shares.length;
            if (shares[index] != SlotShares.NO_TURN) {
                free -= all.get(index).takeTurn(shares[index], now);
                firstInLine = shares[index] > 0 && wants[index].hasDueTasks() ? index + 1 : firstInLine;
            }
        }
        for (PartitionRunner partition : all) {
            alarm.noLaterThan(partition.nextTurnAt(isAwake, free, now));
        }
    }

    /** Call when the stored type does not meet our needs. We stop running it, and look again every second. */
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

    private boolean hasMoreDueBy(long tick, long turnsSentAfter) {
        return shared.gate().isAwake() && partitions.stream().anyMatch(one -> one.hasMoreDueBy(tick, turnsSentAfter));
    }

    private void attach(List<Partition> found) {
        if (stopping || !partitions.isEmpty()) {
            return;
        }
        try {
            LimitShares.check(binding.options().limits(), found.get(0));
        } catch (IllegalArgumentException e) {
            reopenLater(e);
            return;
        }
        partitions = found.stream()
                .map(partition -> new PartitionRunner(shared, settings, this, partition))
                .toList();
        openFailure = null;
        reopening.clear();
        partitions.forEach(PartitionRunner::listen);
        firstInLine = ThreadLocalRandom.current().nextInt(found.size());
        reconsider();
    }

    private void detach() {
        List<PartitionRunner> all = partitions;
        partitions = List.of();
        all.forEach(partition -> loop.guarded(partition::close));
        listeners.flush();
    }

    @Override
    public String toString() {
        return Checks.quote(name());
    }
}
