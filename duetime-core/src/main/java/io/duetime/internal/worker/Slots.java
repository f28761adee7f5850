package io.duetime.internal.worker;

import io.duetime.HandlerOptions;
import io.duetime.internal.store.Claim;
import io.duetime.internal.store.Registry;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The runs of one type that occupy a slot, and their time-outs. */
final class Slots {
    /** Keeps an executor that refuses runs from having them claimed and handed back in a tight circle. */
    private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofMillis(200);

    private static final Duration MAX_GATHERING = Duration.ofMillis(1);

    private final Workers workers;
    private final Invoker invoker;
    private final HandlerOptions options;
    private final Dispatcher dispatcher;
    private final Runnable onChange;
    private final Alarm timeouts;
    private final Alarm endOfPause;
    private final Map<Run, Leases> occupied = new HashMap<>();
    private final Set<Run> stuckRuns = ConcurrentHashMap.newKeySet();
    private final Queue<Run> ended = new ConcurrentLinkedQueue<>();
    private volatile long gatherUntil;
    private long pausedUntil;
    private boolean stopping;

    Slots(Workers workers, Invoker invoker, Dispatcher dispatcher, Runnable onChange) {
        this.workers = workers;
        this.invoker = invoker;
        this.options = invoker.options();
        this.dispatcher = dispatcher;
        this.onChange = onChange;
        this.timeouts = new Alarm(workers.loop(), this::checkTimeouts);
        this.endOfPause = new Alarm(workers.loop(), onChange);
    }

    /** A stuck handler gives up its slot, until there are as many of them as slots. */
    int free(long now) {
        int blocked = Math.max(0, stuck() - options.concurrency());
        return now < pausedUntil ? 0 : options.concurrency() - occupied.size() - blocked;
    }

    /** May be called from any thread. */
    int stuck() {
        return stuckRuns.size();
    }

    /**
     * Returns until when the next turn should wait, since runs are just getting their threads. Quick ones end
     * meanwhile, so that one turn does the work of two.
     */
    long gatherUntil() {
        return dispatcher.hasWaiting() ? gatherUntil : 0;
    }

    boolean isEmpty() {
        return occupied.isEmpty();
    }

    Registry.TypeSlots counts() {
        return new Registry.TypeSlots(options.concurrency(), occupied.size(), stuck());
    }

    /** Hands back what a late answer brings when its slots have gone to others, or the worker is stopping. */
    void start(List<Claim> claims, Leases leases, long turnSentAt) {
        if (claims.isEmpty()) {
            return;
        }
        long now = Ticks.now();
        if (!dispatcher.hasWaiting()) {
            gatherUntil = now + MAX_GATHERING.toNanos();
        }
        for (Claim claim : claims) {
            boolean hasSlot = !stopping && free(now) > 0;
            Run run = new Run(claim, invoker, this::onEnded);
            occupied.put(run, leases);
            leases.add(run, turnSentAt);
            if (!hasSlot || !workers.gate().admit(run, () -> dispatch(run))) {
                run.withdraw();
            }
        }
    }

    /** Frees the slots of the runs that have ended, and queues their reports. */
    void collect() {
        for (Run run = ended.poll(); run != null; run = ended.poll()) {
            Leases leases = occupied.remove(run);
            if (leases == null) {
                stuckRuns.remove(run);
                continue;
            }
            leases.report(run);
            if (run.wasRefused()) {
                pausedUntil = Ticks.after(PAUSE_AFTER_REFUSAL);
            }
        }
        if (pausedUntil > Ticks.now()) {
            endOfPause.noLaterThan(pausedUntil);
        }
    }

    void stop() {
        stopping = true;
        occupied.keySet().forEach(Run::withdraw);
    }

    void interruptAll() {
        occupied.keySet().forEach(run -> run.abort(Run.Abort.STOPPING));
    }

    void handBackAll() {
        occupied.keySet().forEach(Run::handBack);
        onChange.run();
        collect();
    }

    void close() {
        timeouts.clear();
        endOfPause.clear();
    }

    private void dispatch(Run run) {
        timeouts.noLaterThan(run.startClock());
        dispatcher.submit(run);
    }

    private void onEnded(Run run) {
        ended.add(run);
        if (Ticks.now() >= gatherUntil()) {
            onChange.run();
        }
    }

    private void checkTimeouts() {
        long now = Ticks.now();
        for (Run run : List.copyOf(occupied.keySet())) {
            if (now >= run.deadline() && run.timeOut()) {
                stuckRuns.add(run);
                run.announceStuck();
            } else {
                timeouts.noLaterThan(run.deadline());
            }
        }
    }
}
