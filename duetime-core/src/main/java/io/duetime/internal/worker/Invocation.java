package io.duetime.internal.worker;

import io.duetime.internal.store.WorkerReport;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Threads;
import io.duetime.internal.support.Ticks;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call of a handler: its thread, its time-out and its interrupt. It has one run, or several for a bulk handler, and
 * ends each exactly once. Thread-safe.
 */
final class Invocation implements Runnable {
    private static final ThreadLocal<@Nullable Invocation> CURRENT = new ThreadLocal<>();
    private static final int MAX_FRAMES = 30;

    /** Why a handler was interrupted. */
    enum Abort {
        TIMED_OUT,
        CANCELLED,
        LOST,
        STOPPING
    }

    private final List<Run> runs;
    private final Invoker invoker;
    private final Loop loop;
    private final Consumer<Invocation> onEnded;

    /** The runs that the handler was called for. Empty until then. */
    private volatile List<Run> begun = List.of();

    /** The runs before this index are cancelled, lost or handed back. */
    private int firstWanted;

    private long deadline = Ticks.NEVER;
    private @Nullable Thread thread;
    private @Nullable Abort abort;
    private boolean succeeded;
    private @Nullable Throwable ownFailure;
    private volatile boolean ended;
    private volatile boolean refused;
    private volatile boolean returned;
    private volatile boolean stoppedWorker;

    /** Calls {@code onEnded} when runs have their reports, and again when a stuck handler returns after all. */
    Invocation(List<Run> runs, Invoker invoker, Loop loop, Consumer<Invocation> onEnded) {
        this.runs = runs;
        this.invoker = invoker;
        this.loop = loop;
        this.onEnded = onEnded;
        Consumer<Abort> onRevoked = this::abortIfNoRunIsWanted;
        for (Run run : runs) {
            run.onRevoked(onRevoked);
        }
    }

    /** Returns the invocation whose handler runs on this thread. */
    static @Nullable Invocation current() {
        return CURRENT.get();
    }

    List<Run> runs() {
        return runs;
    }

    /** Tells whether all its runs have their reports. */
    boolean hasEnded() {
        return ended;
    }

    @Override
    public void run() {
        try {
            ThreadState before = ThreadState.save();
            try {
                if (begin()) {
                    callHandler();
                }
            } finally {
                before.restore();
            }
        } catch (Throwable e) {
            synchronized (this) {
                thread = null;
                ownFailure = e;
            }
            returned = true;
            loop.fail(e);
        }
    }

    /** Starts the time-out, which also bounds the wait for a thread. Returns when it is due. */
    synchronized long startClock() {
        deadline = Ticks.after(invoker.options().timeout());
        return deadline;
    }

    /** Returns when {@link #timeOut} is due. */
    synchronized long deadline() {
        return ended ? Ticks.NEVER : deadline;
    }

    /**
     * At the time-out, interrupts the handler. If the handler still runs a grace later, the next call ends the runs
     * without it, and returns true: the handler is stuck.
     */
    synchronized boolean timeOut() {
        if (Ticks.now() < deadline) {
            return false;
        } else if (abort == Abort.TIMED_OUT && thread != null) {
            markAllLost();
            end(begun, invoker.judgeStuck(begun, thread));
            return true;
        }
        abort(Abort.TIMED_OUT);
        abort = Abort.TIMED_OUT;
        deadline = Ticks.after(invoker.options().stuckGrace());
        return false;
    }

    /** Interrupts the handler, or hands the tasks back if the handler has not begun. */
    synchronized void abort(Abort reason) {
        if (thread != null && (abort == null || reason == Abort.TIMED_OUT)) {
            abort = reason;
            begun.forEach(run -> run.context().markInterrupted());
            thread.interrupt();
        }
        handBackIfNotBegun();
    }

    synchronized void handBackIfNotBegun() {
        if (begun.isEmpty()) {
            endEach(runs, Invocation::notStarted);
        }
    }

    /** Hands the tasks back although their handler still runs. */
    synchronized void abandon() {
        if (thread != null) {
            markAllLost();
            endEach(begun, run -> stoppedWorker ? causedStop(run) : Report.of(run.claim(), Verdict.RELEASED));
        }
    }

    /**
     * Counts a lost worker if the handler has caused the shutdown. Otherwise its task would stop one instance after
     * another, for ever.
     */
    synchronized void endIfItStopsTheJvm() {
        if (thread != null && Threads.isShuttingDownTheApplication(thread)) {
            markAllLost();
            endEach(begun, Invocation::causedStop);
        }
    }

    /** Call when its handler closes a worker. If the stop then cuts the run short, that counts as a lost worker. */
    void noteThatItStoppedAWorker() {
        stoppedWorker = true;
    }

    /** Ends the runs that an Error of ours has left without a thread or a report. */
    synchronized void repair() {
        handBackIfNotBegun();
        if (ownFailure != null && !ended) {
            end(begun, judge(succeeded ? null : ownFailure));
        }
    }

    /** Says where a stuck handler is now. Returns nothing if it has returned meanwhile. */
    synchronized Optional<WorkerReport.Stuck> describeStuck() {
        if (thread == null) {
            return Optional.empty();
        }
        Run first = begun.get(0);
        RunContext task = first.context();
        List<String> stack = Stream.of(thread.getStackTrace())
                .limit(MAX_FRAMES)
                .map(String::valueOf)
                .toList();
        return Optional.of(new WorkerReport.Stuck(
                task.type(), task.id(), task.group().orElse(null), Micros.of(first.sinceItBegan()), stack));
    }

    boolean hasReturned() {
        return returned;
    }

    /** Call when the executor has no thread for it. */
    void refuse() {
        refused = true;
        handBackIfNotBegun();
    }

    boolean wasRefused() {
        return refused;
    }

    /** A task that is cancelled or lost must not interrupt the others in its call. */
    private synchronized void abortIfNoRunIsWanted(Abort reason) {
        while (firstWanted < runs.size()
                && (runs.get(firstWanted).isRevoked() || runs.get(firstWanted).hasEnded())) {
            firstWanted++;
        }
        if (firstWanted == runs.size()) {
            abort(reason);
        }
    }

    private synchronized boolean begin() {
        if (ended) {
            return false;
        }
        List<Run> startable = handBackThoseThatMustNotStart();
        if (startable.isEmpty()) {
            handBackIfNotBegun();
            return false;
        }
        startClock();
        for (Run run : startable) {
            run.begin();
        }
        begun = startable;
        thread = Thread.currentThread();
        return true;
    }

    /** Returns the other runs. */
    private List<Run> handBackThoseThatMustNotStart() {
        boolean anyEnded = false;
        for (Run run : runs) {
            // We hand back a task that may have expired. The next claim checks by Redis's clock, and sends it to the
            // dead.
            if (!run.hasEnded() && (run.isRevoked() || run.context().isLost() || invoker.mayHaveExpired(run))) {
                run.end(notStarted(run));
            }
            anyEnded |= run.hasEnded();
        }
        if (!anyEnded) {
            return runs;
        }
        onEnded.accept(this);
        return runs.stream().filter(run -> !run.hasEnded()).toList();
    }

    private void markAllLost() {
        begun.forEach(run -> run.context().markLost());
    }

    private void endEach(List<Run> remaining, Function<Run, Report> outcome) {
        end(remaining, remaining.stream().map(outcome).toList());
    }

    private synchronized void end(List<Run> remaining, List<Report> outcomes) {
        if (ended) {
            return;
        }
        for (int at = 0; at < remaining.size(); at++) {
            if (!remaining.get(at).hasEnded()) {
                remaining.get(at).end(outcomes.get(at));
            }
        }
        ended = true;
        onEnded.accept(this);
    }

    private void callHandler() {
        Throwable thrown;
        boolean wasInterrupted;
        try {
            CURRENT.set(this);
            thrown = invoker.invoke(begun);
        } finally {
            CURRENT.set(null);
            synchronized (this) {
                thread = null;
            }
            returned = true;
            wasInterrupted = Thread.interrupted();
        }
        succeeded = thrown == null && !wasInterrupted;
        // A handler that returns with an interrupt still pending has most likely broken off its work.
        if (wasInterrupted && thrown == null) {
            thrown = new InterruptedException("The handler returned with its thread interrupted");
        }
        if (ended) {
            onEnded.accept(this);
        } else {
            end(begun, judge(thrown));
        }
    }

    private List<Report> judge(@Nullable Throwable thrown) {
        Abort reason = abortReason();
        return thrown != null && reason == Abort.STOPPING && stoppedWorker
                ? begun.stream().map(Invocation::causedStop).toList()
                : invoker.judge(begun, thrown, reason);
    }

    private synchronized @Nullable Abort abortReason() {
        return abort;
    }

    static Report notStarted(Run run) {
        return Report.of(run.claim(), Verdict.NOT_STARTED);
    }

    private static Report causedStop(Run run) {
        return new Report(run.claim(), Verdict.LOST, 0, "the handler shut it down", Micros.of(run.runTime()));
    }

    @Override
    public String toString() {
        return runs.get(0) + (runs.size() == 1 ? "" : ", with " + (runs.size() - 1) + " more,");
    }
}
