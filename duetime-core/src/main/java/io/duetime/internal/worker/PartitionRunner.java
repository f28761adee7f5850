package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.LayoutException;
import io.duetime.internal.check.Checks;
import io.duetime.internal.recurring.Firer;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.TurnResult;
import io.duetime.internal.store.Turns;
import io.duetime.internal.store.WakeUps;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a worker's turns at one partition, one at a time, and knows when the next one is needed. */
final class PartitionRunner {
    private static final Logger log = LoggerFactory.getLogger(PartitionRunner.class);

    /** After this, the slots reserved for a silent partition go to the others. */
    private static final Duration RESERVATION = Duration.ofMillis(500);

    private static final Duration FAILURE_PAUSE = Duration.ofMillis(250);

    /** A test's clock may stand still just short of a due time. */
    private static final Duration MIN_WAIT_ON_TEST_CLOCK = Duration.ofMillis(10);

    private final Workers workers;
    private final WorkerSettings settings;
    private final TypeRunner type;
    private final Partition partition;
    private final Turns turns;
    private final Leases leases;
    private final long leaseNanos;
    private Runnable stopListening = () -> {};
    private long tasksDueAt;
    private long lookAt;
    private long fireNoEarlierThan;
    private int reserved;
    private boolean firing;
    private boolean failing;
    private boolean closed;
    private volatile long turnSentAt = Ticks.NEVER;

    PartitionRunner(
            Workers workers, WorkerSettings settings, TypeRunner type, Partition partition, HandlerOptions options) {
        this.workers = workers;
        this.settings = settings;
        this.type = type;
        this.partition = partition;
        this.turns = new Turns(partition, settings.id(), options);
        this.leaseNanos = options.lease().toNanos();
        this.leases = new Leases(workers, leaseNanos);
    }

    void listen() {
        stopListening = workers.store().wakeUps().listen(partition, (hint, delayMicros) -> {
            long time = afterWait(delayMicros, Ticks.now());
            workers.loop().execute(() -> onHint(hint, time));
        });
    }

    void close() {
        closed = true;
        stopListening.run();
        dropReservation();
        leases.close();
    }

    /** May be called from any thread. */
    Optional<String> stallReason() {
        long silence = Ticks.now() - turnSentAt;
        return silence > leaseNanos
                ? Optional.of("Redis has not answered for " + partition + " in " + silence / 1_000_000 + " ms")
                : Optional.empty();
    }

    void lookNow() {
        lookAt = 0;
    }

    boolean isIdle() {
        return !isInTurn() && !firing && !leases.hasUnsettledRuns();
    }

    boolean hasUnsettledRuns() {
        return leases.hasUnsettledRuns();
    }

    int reservedSlots(long now) {
        if (reserved > 0 && now - turnSentAt >= RESERVATION.toNanos()) {
            dropReservation();
        }
        return reserved;
    }

    boolean hasDueTasks(long now) {
        return !isInTurn() && tasksDueAt <= now;
    }

    boolean needsTurn(long now, boolean isAwake) {
        return !isInTurn() && nextTurnAt(isAwake, false) <= now;
    }

    long nextTurnAt(boolean isAwake, boolean hasFreeSlots) {
        if (isInTurn()) {
            return reserved > 0 ? turnSentAt + RESERVATION.toNanos() : Ticks.NEVER;
        }
        long time = Math.min(leases.nextReportAt(), hasFreeSlots ? tasksDueAt : Ticks.NEVER);
        return isAwake ? Math.min(time, lookAt) : time;
    }

    /** Returns how many of the offered slots it has reserved. */
    int takeTurn(int offeredSlots, long now) {
        reserved = Math.min(offeredSlots, Turns.MAX_ITEMS);
        if (reserved > 0) {
            workers.gate().hold();
        }
        // From here on these collect hints, which the turn's answer may not yet know of.
        tasksDueAt = Ticks.NEVER;
        lookAt = Ticks.NEVER;
        turnSentAt = now;
        send(turns.prepare(reserved, leases.takeReports(now)));
        return reserved;
    }

    private boolean isInTurn() {
        return turnSentAt != Ticks.NEVER;
    }

    private void send(Supplier<CompletableFuture<TurnResult>> turn) {
        if (!closed) {
            workers.loop().onDone(turn.get(), this::onAnswer, failure -> onFailure(turn, failure));
        }
    }

    private void onAnswer(TurnResult result) {
        if (closed) {
            return;
        } else if (failing) {
            failing = false;
            log.info("Worker {} reaches {} again", settings.id(), partition);
        }
        long now = Ticks.now();
        long sentAt = turnSentAt;
        // Counted from the send, so that the next turn reaches Redis at the due time and not a round trip later.
        tasksDueAt = Math.min(tasksDueAt, afterWait(result.taskWait(), sentAt));
        lookAt = Math.min(lookAt, now + settings.fallbackPoll().toNanos());
        lookAt = Math.min(lookAt, afterWait(result.upkeepWait(), now));
        if (result.scheduleWait() == 0) {
            fire(now);
        } else {
            lookAt = Math.min(lookAt, afterWait(result.scheduleWait(), now));
        }
        leases.settle(result, sentAt);
        type.slots().start(result.claims(), leases, sentAt);
        dropReservation();
        turnSentAt = Ticks.NEVER;
        type.reconsider();
    }

    private void onFailure(Supplier<CompletableFuture<TurnResult>> turn, Throwable failure) {
        if (closed) {
            return;
        } else if (failure instanceof LayoutException) {
            type.reopenLater(failure);
            return;
        } else if (!failing) {
            failing = true;
            log.warn(
                    "Worker {} cannot take its turn at {}, and keeps trying: {}",
                    settings.id(),
                    partition,
                    failure.getMessage());
        }
        var unused = workers.loop().at(Ticks.after(FAILURE_PAUSE), () -> send(turn));
    }

    private void onHint(WakeUps.Hint hint, long time) {
        switch (hint) {
            case TASK -> tasksDueAt = Math.min(tasksDueAt, time);
            case OTHER -> lookAt = Math.min(lookAt, time);
            case CANCEL -> leases.renewNow();
        }
        type.reconsider();
    }

    private void fire(long now) {
        if (firing || !workers.gate().isAwake()) {
            return;
        } else if (now < fireNoEarlierThan) {
            lookAt = Math.min(lookAt, fireNoEarlierThan);
            return;
        }
        firing = true;
        workers.gate().noteActivity();
        workers.loop().onDone(Firer.fire(partition, workers.store().background()), done -> afterFiring(0), failure -> {
            if (fireNoEarlierThan == 0) {
                log.warn(
                        "Worker {} cannot fire the schedules of {}, and keeps trying",
                        settings.id(),
                        partition,
                        failure);
            }
            afterFiring(Ticks.after(FAILURE_PAUSE));
        });
    }

    private void afterFiring(long notBefore) {
        firing = false;
        fireNoEarlierThan = notBefore;
        lookNow();
        type.reconsider();
    }

    private void dropReservation() {
        if (reserved > 0) {
            reserved = 0;
            workers.gate().letGo();
        }
    }

    private long afterWait(long micros, long from) {
        if (micros <= 0) {
            return micros == 0 ? from : Ticks.NEVER;
        }
        long nanos = Math.min(micros, Micros.of(Checks.HORIZON)) * 1000;
        boolean onTestClock = workers.store().settings().testClock() != null;
        return from + (onTestClock ? Math.max(nanos, MIN_WAIT_ON_TEST_CLOCK.toNanos()) : nanos);
    }
}
