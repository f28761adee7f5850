package io.duetime.internal.worker;

import io.duetime.internal.handling.Claimed;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Micros;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One claimed task, from its claim until Redis has taken its report. {@link Leases} keeps its lease, and an
 * {@link Invocation} calls its handler. Thread-safe.
 */
final class Run implements Claimed {
    private final Turns.Claim claim;
    private final RunContext context;
    private final Leases leases;
    private final long turnSentAt;
    private volatile Consumer<Invocation.Abort> stopHandler = reason -> {};
    private volatile long beganAt = Ticks.NEVER;
    private volatile @Nullable Report report;
    private volatile @Nullable Throwable ownFailure;
    private volatile boolean revoked;
    private boolean isReportQueued;

    Run(RunContext context, Leases leases, long turnSentAt) {
        this.claim = context.claim();
        this.context = context;
        this.leases = leases;
        this.turnSentAt = turnSentAt;
    }

    @Override
    public Turns.Claim claim() {
        return claim;
    }

    @Override
    public RunContext context() {
        return context;
    }

    @Override
    public byte[] payload() {
        return Objects.requireNonNull(context.body()).payload();
    }

    @Override
    public synchronized void failAlone(Throwable cause) {
        if (ownFailure == null) {
            ownFailure = cause;
        }
    }

    /** Returns what {@link #failAlone} was given. */
    @Nullable
    Throwable ownFailure() {
        return ownFailure;
    }

    long turnSentAt() {
        return turnSentAt;
    }

    /** Returns an upper bound for Redis's time now, in microseconds: the claim's time plus what has passed since. */
    long latestRedisTime() {
        return claim.state().started() + (Ticks.now() - turnSentAt) / 1000;
    }

    boolean isSuspect() {
        return claim.state().isSuspect();
    }

    /** Sets what happens when the task is cancelled or its lease is lost. */
    void onRevoked(Consumer<Invocation.Abort> action) {
        stopHandler = action;
    }

    boolean isRevoked() {
        return revoked;
    }

    void cancel() {
        revoked = true;
        context.markCancelled();
        stopHandler.accept(Invocation.Abort.CANCELLED);
    }

    void lose() {
        revoked = true;
        context.markLost();
        stopHandler.accept(Invocation.Abort.LOST);
    }

    void begin() {
        beganAt = Ticks.now();
    }

    boolean hasBegun() {
        return beganAt != Ticks.NEVER;
    }

    /** Returns how long its handler has run, or ran. */
    Duration runTime() {
        Report last = report;
        return last != null && last.runMicros() != Micros.NONE ? Micros.duration(last.runMicros()) : sinceItBegan();
    }

    Duration sinceItBegan() {
        return Duration.ofNanos(Ticks.now() - beganAt);
    }

    void end(Report outcome) {
        report = context.withNotes(outcome).withFollowUps(context.followUps().close());
    }

    /** Has the next turn carry the report, if the run has one. Call on the loop; a second call does nothing. */
    void queueReport() {
        if (hasEnded() && !isReportQueued) {
            leases.report(this);
            isReportQueued = true;
        }
    }

    boolean hasEnded() {
        return report != null;
    }

    Report report() {
        return Objects.requireNonNull(report);
    }

    @Override
    public String toString() {
        return context.toString();
    }
}
