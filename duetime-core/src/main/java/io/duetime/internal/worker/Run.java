package io.duetime.internal.worker;

import io.duetime.RunOutcome;
import io.duetime.internal.store.Claim;
import io.duetime.internal.store.Report;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One claim on its way through a handler. Thread-safe. It ends exactly once, with a report. */
final class Run implements Runnable {
    private static final ThreadLocal<Boolean> IN_HANDLER = ThreadLocal.withInitial(() -> false);

    /** Why a handler was interrupted. */
    enum Abort {
        TIMED_OUT,
        CANCELLED,
        LOST,
        STOPPING
    }

    private final Claim claim;
    private final Invoker invoker;
    private final Consumer<Run> onEnded;
    private final RunContext context;
    private long deadline = Ticks.NEVER;
    private long beganAt = Ticks.NEVER;
    private @Nullable Thread thread;
    private @Nullable Abort abort;
    private @Nullable Report report;
    private boolean stuck;
    private volatile boolean refused;

    Run(Claim claim, Invoker invoker, Consumer<Run> onEnded) {
        this.claim = claim;
        this.invoker = invoker;
        this.onEnded = onEnded;
        this.context = invoker.context(claim);
    }

    static boolean isHandlerThread() {
        return IN_HANDLER.get();
    }

    @Override
    public void run() {
        if (!begin()) {
            return;
        }
        IN_HANDLER.set(true);
        Throwable thrown = invoker.invoke(context);
        IN_HANDLER.set(false);
        Abort reason;
        boolean wasStuck;
        synchronized (this) {
            thread = null;
            reason = abort;
            wasStuck = stuck;
        }
        // A handler that returns with an interrupt still pending has most likely broken off its work.
        if (Thread.interrupted() && thrown == null) {
            thrown = new InterruptedException("The handler returned with its thread interrupted");
        }
        if (wasStuck) {
            onEnded.accept(this);
            return;
        }
        Report outcome = Report.of(claim, Report.Kind.RELEASE);
        try {
            outcome = invoker.judge(context, thrown, thrown != null ? reason : null, runTime());
        } finally {
            end(outcome);
        }
    }

    /** Starts the time-out, which also bounds the wait for a thread. Returns when it is due. */
    synchronized long startClock() {
        deadline = Ticks.after(invoker.options().timeout());
        return deadline;
    }

    Claim claim() {
        return claim;
    }

    boolean isSuspect() {
        return claim.state().isSuspect();
    }

    boolean wasRefused() {
        return refused;
    }

    void leaseUntil(long tick) {
        context.leaseUntil(tick);
    }

    synchronized Report report() {
        return Objects.requireNonNull(report);
    }

    /** Returns when {@link #timeOut} is due. */
    synchronized long deadline() {
        return report == null ? deadline : Ticks.NEVER;
    }

    /** Interrupts the handler. A grace later it ends the run and tells that it is stuck, until a second `onEnded`. */
    synchronized boolean timeOut() {
        if (Ticks.now() < deadline) {
            return false;
        } else if (abort == Abort.TIMED_OUT && thread != null) {
            stuck = true;
            context.markLost();
            end(invoker.judgeStuck(context, thread, runTime()));
            return true;
        }
        abort(Abort.TIMED_OUT);
        abort = Abort.TIMED_OUT;
        deadline = Ticks.after(invoker.options().stuckGrace());
        return false;
    }

    synchronized void abort(Abort reason) {
        if (reason == Abort.CANCELLED) {
            context.markCancelled();
        } else if (reason == Abort.LOST) {
            context.markLost();
        }
        if (thread != null && (abort == null || reason == Abort.TIMED_OUT)) {
            abort = reason;
            thread.interrupt();
        }
        withdraw();
    }

    /** Hands the task back if its handler has not begun. */
    synchronized void withdraw() {
        if (beganAt == Ticks.NEVER) {
            end(Report.of(claim, Report.Kind.RELEASE));
        }
    }

    /** Hands the task back although its handler may still run. */
    synchronized void handBack() {
        if (thread != null) {
            context.markLost();
            end(Report.of(claim, Report.Kind.RELEASE));
        }
    }

    void refuse() {
        refused = true;
        withdraw();
    }

    void announceStuck() {
        invoker.listeners().tell(listener -> listener.onStuck(context));
    }

    void announceEnd(RunOutcome outcome) {
        Duration runTime;
        synchronized (this) {
            if (beganAt == Ticks.NEVER) {
                return;
            }
            runTime = report != null && report.runMicros() != Micros.NONE
                    ? Micros.duration(report.runMicros())
                    : runTime();
        }
        invoker.listeners().tell(listener -> listener.onEnd(context, outcome, runTime));
    }

    private synchronized boolean begin() {
        if (context.isLost()) {
            withdraw();
        }
        if (report != null) {
            return false;
        }
        thread = Thread.currentThread();
        beganAt = Ticks.now();
        startClock();
        return true;
    }

    private synchronized void end(Report outcome) {
        if (report == null) {
            report = outcome;
            onEnded.accept(this);
        }
    }

    private synchronized Duration runTime() {
        return Duration.ofNanos(Ticks.now() - beganAt);
    }

    @Override
    public String toString() {
        return context.toString();
    }
}
