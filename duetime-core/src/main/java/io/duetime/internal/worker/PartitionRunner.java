package io.duetime.internal.worker;

import io.duetime.LayoutException;
import io.duetime.UpgradeBlockedException;
import io.duetime.internal.batches.Reviewer;
import io.duetime.internal.check.Checks;
import io.duetime.internal.recurring.Firer;
import io.duetime.internal.recurring.Replanner;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.batches.Signals;
import io.duetime.internal.store.calendars.Copies;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.relay.Relay;
import io.duetime.internal.store.transport.WakeUps;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a worker's turns at one partition, and knows when the next one is needed. */
final class PartitionRunner {
    private static final Logger log = LoggerFactory.getLogger(PartitionRunner.class);

    /** A test's clock may stand still just short of a due time, which would otherwise make us ask without pause. */
    private static final Duration MIN_WAIT_ON_TEST_CLOCK = Duration.ofMillis(10);

    private final Loop loop;
    private final Gate gate;
    private final DefaultWorker.Settings settings;
    private final TypeRunner type;
    private final Partition partition;
    private final Turns turns;
    private final Leases leases;
    private final List<Chore> chores;
    private final Poll poll;
    private final ClaimLimit claimLimit;
    private final Overlap overlap;
    private final TurnsInFlight inFlight;
    private final Fetching fetching = new Fetching();
    private final long leaseNanos;
    private @Nullable Runnable stopListening;

    /** When a task may start. That calls for a turn only while a slot is free. */
    private long tasksDueAt;

    /** When to take a turn in any case: for the poll, for upkeep or for a chore. */
    private long lookAt;

    /** Whether the latest answer brought tasks and left others that are due. */
    private boolean hasBacklog;

    private boolean closed;
    private volatile @Nullable Throwable lastFailure;

    PartitionRunner(Shared shared, DefaultWorker.Settings settings, TypeRunner type, Partition partition) {
        this.loop = shared.loop();
        this.gate = shared.gate();
        this.settings = settings;
        this.type = type;
        this.partition = partition;
        this.turns = new Turns(partition, type.declaration(), type.needs(), settings.id(), type.options());
        this.leaseNanos = type.options().lease().toNanos();
        this.leases = new Leases(gate, type.listeners(), leaseNanos);
        this.claimLimit = new ClaimLimit(type.options().lease(), turns.resendAfter());
        this.overlap = new Overlap(type.slots().capacity());
        this.inFlight = new TurnsInFlight(overlap);
        this.poll = new Poll(settings.fallbackPoll(), settings.idleBackOff());
        Reviewer reviewer = shared.batches().reviewer();
        Relay relay = Relay.of(shared.store());
        this.chores = List.of(
                new Chore(
                        Relay.WAIT,
                        "relay the messages of " + partition,
                        Relay.RUNS_AT_ONCE,
                        () -> relay.run(partition)),
                new Chore(
                        Signals.WAIT,
                        "end the batches of " + partition,
                        Reviewer.RUNS_AT_ONCE,
                        () -> reviewer.followSignals(partition)),
                new Chore(
                        Signals.AGENDA_WAIT,
                        "look after batches for " + partition,
                        Reviewer.RUNS_AT_ONCE,
                        () -> reviewer.followAgenda(partition)),
                new Chore(
                        Turns.SCHEDULE,
                        "fire the schedules of " + partition,
                        () -> Firer.fire(partition, shared.store().background())),
                new Chore(Copies.WAIT, "check the calendars of " + partition, () -> Replanner.checkAll(partition)));
    }

    void listen() {
        if (stopListening == null) {
            stopListening = partition.listen((hint, delayMicros) -> {
                long time = afterWait(delayMicros, Ticks.now());
                loop.execute(() -> onHint(hint, time));
            });
        }
    }

    void repair() {
        listen();
        chores.forEach(Chore::repair);
    }

    void close() {
        closed = true;
        if (stopListening != null) {
            stopListening.run();
        }
        leases.close();
    }

    /** May be called from any thread. */
    Optional<String> stallReason() {
        Throwable failure = lastFailure;
        long silence = Ticks.now() - Math.min(inFlight.oldestSentAt(), Ticks.now());
        if (silence <= leaseNanos) {
            return claimLimit.isLinkTooSlow()
                    ? Optional.of("The tasks of " + partition + " are too large for the link to Redis")
                    : Optional.empty();
        }
        Error own = failure == null ? null : Failures.find(Error.class, failure);
        return Optional.of(
                own != null
                        ? "The worker cannot take its turn at " + partition + ": " + own
                        : "Redis has not answered for " + partition + " in " + silence / 1_000_000 + " ms");
    }

    void lookNow() {
        lookAt = 0;
    }

    boolean isIdle() {
        return inFlight.isEmpty()
                && !leases.hasUnsettledRuns()
                && chores.stream().noneMatch(Chore::isRunning);
    }

    boolean hasUnsettledRuns() {
        return leases.hasUnsettledRuns();
    }

    int reservedSlots(long now) {
        return inFlight.reservedSlots(now);
    }

    /** Tells whether tasks that were due by this tick may still come. A turn that has taken too long does not count. */
    boolean hasMoreDueBy(long tick, long turnsSentAfter) {
        return Math.min(fetching.since(), tasksDueAt) <= tick && inFlight.oldestSentAt() > turnsSentAfter;
    }

    SlotShares.Want want(long now, boolean isAwake, int freeSlots) {
        return roomAt(freeSlots, now) > now
                ? SlotShares.Want.NOTHING
                : SlotShares.Want.of(nextTaskAt() <= now, neededAt(isAwake, false) <= now);
    }

    /** Returns when to take a turn, or to look after one in flight. */
    long nextTurnAt(boolean isAwake, int freeSlots, long now) {
        long roomAt = roomAt(freeSlots, now);
        long turnAt = roomAt == Ticks.NEVER ? roomAt : Math.max(roomAt, neededAt(isAwake, freeSlots > 0));
        return Math.min(turnAt, inFlight.lookAt(now));
    }

    /** Takes a turn for up to this many slots, and returns how many it has reserved. */
    int takeTurn(int offered, long now) {
        int slots = hasBacklog ? Math.min(offered, overlap.backlogShare()) : offered;
        Leases.Reported reported = leases.dueReports(inFlight.reported(), now);
        Turns.Ask ask = claimLimit.ask(slots, gate.hasRoomForSuspect(), now);
        // A send normally fails at the call's time-out. If an Error loses that failure, we give up on it a second
        // later.
        Duration giveUpAfter = partition.redis().settings().callTimeout().plusSeconds(1);
        int track = inFlight.freeTrack();
        TurnInFlight next = new TurnInFlight(
                track, slots, ask, turns.prepare(track, ask, reported.reports()), reported, now, giveUpAfter);
        inFlight.add(next);
        fetching.noteTurn(Math.min(tasksDueAt, now));
        // A hint that arrives during the turn may be newer than its answer. So hints lower these two times from here
        // on, and the answer then keeps the earlier of its time and theirs.
        tasksDueAt = Ticks.NEVER;
        lookAt = Ticks.NEVER;
        sendIfDue(next, now);
        return slots;
    }

    /** Deals with the answers that have come, and sends again the turns for which that is due. */
    void followTurns() {
        for (TurnInFlight turn : inFlight.all()) {
            Turns.Answer answer = closed ? null : turn.answer(this::onFailure);
            if (answer != null) {
                onAnswer(turn, answer);
            } else if (!closed) {
                sendIfDue(turn, Ticks.now());
            }
        }
    }

    /** While the link to Redis is in trouble, turns go one at a time. */
    private long roomAt(int freeSlots, long now) {
        boolean isTroubled = lastFailure != null || claimLimit.isRecovering();
        return isTroubled && !inFlight.isEmpty() ? Ticks.NEVER : inFlight.roomAt(hasBacklog ? freeSlots : 0, now);
    }

    private long neededAt(boolean isAwake, boolean hasFreeSlots) {
        long time = Math.min(leases.nextReportAt(inFlight.reported()), hasFreeSlots ? nextTaskAt() : Ticks.NEVER);
        return isAwake ? Math.min(time, lookAt) : time;
    }

    /** Until the turns in flight tell otherwise, we take a backlog to last. */
    private long nextTaskAt() {
        return hasBacklog && !inFlight.isEmpty() ? 0 : tasksDueAt;
    }

    private void sendIfDue(TurnInFlight current, long now) {
        CompletableFuture<?> sent = current.sendIfDue(now);
        if (sent != null) {
            loop.after(sent, type::reconsider);
        }
    }

    private void onAnswer(TurnInFlight current, Turns.Answer answer) {
        // Another turn in flight may still be failing.
        if (lastFailure != null && inFlight.all().size() == 1) {
            lastFailure = null;
            log.info("Worker {} reaches {} again", settings.id(), partition);
        }
        long now = Ticks.now();
        long sentAt = current.sentAt();
        claimLimit.learnFrom(current.ask(), answer, sentAt, now);
        // Counted from the send, so that the next turn reaches Redis at the due time and not a round trip later.
        tasksDueAt = Math.min(tasksDueAt, afterWait(answer.waitFor(Turns.TASK), sentAt));
        tasksDueAt = Math.max(tasksDueAt, claimLimit.pausedUntil());
        lookBy(now + poll.after(!answer.claims().isEmpty() || answer.verdicts().length > 0));
        lookBy(afterWait(answer.waitFor(Turns.UPKEEP), now));
        for (Chore chore : chores) {
            startOrPlan(chore, afterWait(answer.waitFor(chore.waitKind()), now), now);
        }
        leases.settle(current.reported(), answer, sentAt);
        // Reports that did not fit into this turn may free more tasks: the next of ordered groups, or under a limit.
        boolean leftReports = current.reported().runs().size() >= Turns.MAX_ITEMS && leases.hasUnsettledRuns();
        boolean leftTasks = answer.waitFor(Turns.TASK) == 0 && tasksDueAt <= now;
        hasBacklog = leftTasks && !answer.claims().isEmpty();
        current.forEachNewClaim(answer, claim -> take(claim, sentAt, now));
        inFlight.removeAnswered(current, now);
        fetching.noteAnswer(!leftReports && !leftTasks, sentAt, now, inFlight.oldestSentAt());
    }

    private void take(Turns.Claim claim, long sentAt, long now) {
        if (claim.isWithheld()) {
            // A task that is too large on its own goes behind those that are due, so that they can still start.
            long delayMicros = now < claimLimit.pausedUntil() ? 1 : 0;
            type.slots().handBack(new Report(claim, Verdict.NOT_STARTED, delayMicros, "", Micros.NONE), leases, sentAt);
        } else {
            type.slots().take(claim, leases, sentAt, now);
        }
    }

    private void onFailure(Throwable failure) {
        if (failure instanceof LayoutException || failure instanceof UpgradeBlockedException) {
            type.reopenLater(failure);
            return;
        }
        boolean isNews = lastFailure == null;
        lastFailure = failure;
        if (isNews) {
            log.warn(
                    "Worker {} cannot take its turn at {}, and keeps trying: {}",
                    settings.id(),
                    partition,
                    failure instanceof Error ? failure.toString() : failure.getMessage());
        }
    }

    private void onHint(WakeUps.Hint hint, long time) {
        switch (hint) {
            case TASK -> tasksDueAt = Math.min(tasksDueAt, time);
            case OTHER -> lookBy(time);
            case CANCEL -> leases.renewNow();
        }
        type.reconsider();
    }

    private void startOrPlan(Chore chore, long dueAt, long now) {
        long startAt = Math.max(dueAt, chore.notBefore());
        if (startAt > now) {
            lookBy(startAt);
        } else if (chore.mayStart() && gate.isAwake()) {
            gate.noteActivity();
            chore.start(loop, settings.id(), () -> {
                lookNow();
                type.reconsider();
            });
        }
    }

    private void lookBy(long tick) {
        lookAt = Math.min(lookAt, tick);
    }

    private long afterWait(long micros, long from) {
        if (micros <= 0) {
            return micros == 0 ? from : Ticks.NEVER;
        }
        long nanos = Math.min(micros, Micros.of(Checks.HORIZON)) * 1000;
        boolean onTestClock = partition.redis().settings().testClock() != null;
        return from + (onTestClock ? Math.max(nanos, MIN_WAIT_ON_TEST_CLOCK.toNanos()) : nanos);
    }
}
