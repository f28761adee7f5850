package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.internal.handling.Intake;
import io.duetime.internal.store.Registry;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One worker's slots for one type: the calls that wait for them or occupy them, and their time-outs. */
final class Slots {
    /** If the executor refuses a run, claiming again at once would only get the next one refused. */
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofMillis(200);

    private static final Duration MAX_GATHERING = Duration.ofMillis(1);

    /** Each queued listener event keeps a payload on the heap. With more than this queued, the type claims no tasks. */
    private static final int MAX_UNTOLD_PER_SLOT = 4;

    private final Loop loop;
    private final Gate gate;
    private final Listeners listeners;
    private final Invoker invoker;
    private final HandlerOptions options;
    private final Dispatcher dispatcher;
    private final Runnable onChange;
    private final Loop.Alarm timeouts;
    private final Loop.Alarm endOfWait;
    private final Queue<List<Run>> ready = new ArrayDeque<>();
    private final Intake<Run> intake;
    private final Set<Invocation> occupied = new HashSet<>();
    private final Set<Invocation> stuckHandlers = ConcurrentHashMap.newKeySet();
    private final Queue<Invocation> ended = new ConcurrentLinkedQueue<>();
    private volatile long gatherUntil;
    private long pausedUntil;
    private boolean stopping;

    Slots(Shared shared, Listeners listeners, Invoker invoker, Dispatcher dispatcher, Runnable onChange) {
        this.gate = shared.gate();
        this.loop = shared.loop();
        this.listeners = listeners;
        this.invoker = invoker;
        this.options = invoker.options();
        this.dispatcher = dispatcher;
        this.onChange = onChange;
        this.timeouts = shared.loop().alarm(this::checkTimeouts);
        this.endOfWait = shared.loop().alarm(onChange);
        this.intake = invoker.intake(ready);
    }

    /** Returns how many tasks the slots can hold. */
    long capacity() {
        return (long) options.concurrency() * intake.tasksPerSlot();
    }

    /** Returns how many tasks to ask for. */
    int free(long now) {
        long maxUntold = MAX_UNTOLD_PER_SLOT * capacity();
        boolean isPaused = now < pausedUntil || listeners.untold() > maxUntold;
        return isPaused ? 0 : intake.room(vacant() - ready.size());
    }

    /** May be called from any thread. */
    int stuck() {
        return stuckHandlers.size();
    }

    /**
     * While claimed runs are still getting their threads, returns the tick until which the next turn should wait.
     * Quick runs end meanwhile, so that one turn reports on them all.
     */
    long gatherUntil() {
        return dispatcher.hasWaiting() ? gatherUntil : 0;
    }

    boolean isEmpty() {
        return occupied.isEmpty() && ready.isEmpty() && intake.isEmpty();
    }

    List<Invocation> stuckHandlers() {
        return List.copyOf(stuckHandlers);
    }

    Registry.TypeSlots counts() {
        return new Registry.TypeSlots(options.concurrency(), occupied.size(), stuck());
    }

    /** Takes a claimed task, and starts its call if that is ready. */
    void take(Turns.Claim claim, Leases leases, long turnSentAt, long now) {
        Run run = new Run(invoker.context(claim), leases, turnSentAt);
        // The intake comes first: if an Error left the run only with its lease, that would be renewed for ever.
        intake.add(run, now);
        leases.add(run, turnSentAt);
        if (!gate.admit(run)) {
            run.end(Invocation.notStarted(run));
            run.queueReport();
        }
        startReadyCalls(now);
    }

    /** Starts the calls that have waited for more tasks, or for a slot, and need wait no longer. */
    void startWaitingCalls(Intake.Supply supply, long now) {
        if (stopping) {
            intake.releaseAll();
        }
        endOfWait.noLaterThan(intake.release(vacant() - ready.size(), supply, now));
        startReadyCalls(now);
    }

    /** Queues the report of a claim that never takes a slot. */
    void handBack(Report report, Leases leases, long turnSentAt) {
        Run run = new Run(invoker.context(report.claim()), leases, turnSentAt);
        run.end(report);
        run.queueReport();
    }

    /** Frees the slots of the runs that have ended, and queues their reports. */
    void collect() {
        for (Invocation invocation = ended.poll(); invocation != null; invocation = ended.poll()) {
            if (occupied.contains(invocation)) {
                // Read first, since the handler's thread may end further runs while we go through them.
                boolean hasEnded = invocation.hasEnded();
                for (Run run : invocation.runs()) {
                    run.queueReport();
                }
                if (hasEnded) {
                    occupied.remove(invocation);
                }
                if (invocation.wasRefused()) {
                    pausedUntil = Ticks.after(PAUSE_AFTER_REFUSAL);
                }
            }
        }
        if (!stuckHandlers.isEmpty()) {
            stuckHandlers.removeIf(Invocation::hasReturned);
        }
        if (pausedUntil > Ticks.now()) {
            endOfWait.noLaterThan(pausedUntil);
        }
    }

    void stop() {
        stopping = true;
        intake.releaseAll();
        startReadyCalls(Ticks.now());
        occupied.forEach(Invocation::handBackIfNotBegun);
        occupied.forEach(Invocation::endIfItStopsTheJvm);
    }

    /** Goes on from wherever an Error has broken off a step. A run that has not begun may have missed its thread. */
    void repair() {
        for (Invocation invocation : occupied) {
            invocation.repair();
            ended.add(invocation);
        }
        dispatcher.repair();
        checkTimeouts();
    }

    void interruptAll() {
        occupied.forEach(invocation -> invocation.abort(Invocation.Abort.STOPPING));
    }

    void handBackAll() {
        occupied.forEach(Invocation::endIfItStopsTheJvm);
        occupied.forEach(Invocation::abandon);
        onChange.run();
        collect();
    }

    void close() {
        timeouts.clear();
        endOfWait.clear();
    }

    /** A call goes back if the worker is stopping, or has no slot for it in time, as after a turn that was slow. */
    private void startReadyCalls(long now) {
        for (List<Run> runs = ready.peek(); runs != null; runs = ready.peek()) {
            boolean hasSlot = !stopping && now >= pausedUntil && vacant() > 0;
            if (!hasSlot && !stopping) {
                long holdUntil = runs.get(0).turnSentAt() + intake.longestHold().toNanos();
                if (now < holdUntil) {
                    endOfWait.noLaterThan(holdUntil);
                    return;
                }
            }
            if (!dispatcher.hasWaiting()) {
                gatherUntil = now + MAX_GATHERING.toNanos();
            }
            Invocation invocation = new Invocation(runs, invoker, loop, this::onEnded);
            occupied.add(invocation);
            ready.remove();
            if (hasSlot) {
                timeouts.noLaterThan(invocation.startClock());
                dispatcher.submit(invocation);
            } else {
                invocation.handBackIfNotBegun();
            }
        }
    }

    /** A stuck handler frees its slot, unless more are stuck than there are slots. So a slot has at most 2 threads. */
    private int vacant() {
        return options.concurrency() - occupied.size() - Math.max(0, stuck() - options.concurrency());
    }

    private void onEnded(Invocation invocation) {
        ended.add(invocation);
        if (Ticks.now() >= gatherUntil()) {
            onChange.run();
        }
    }

    private void checkTimeouts() {
        long now = Ticks.now();
        for (Invocation invocation : List.copyOf(occupied)) {
            if (now >= invocation.deadline() && invocation.timeOut()) {
                stuckHandlers.add(invocation);
                invocation.runs().stream()
                        .filter(Run::hasBegun)
                        .forEach(run -> listeners.tellLater(listener -> listener.onStuck(run.context())));
                onChange.run();
            } else {
                timeouts.noLaterThan(invocation.deadline());
            }
        }
    }
}
