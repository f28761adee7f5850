package io.duetime.internal.worker;

import io.duetime.RunOutcome;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.turns.Report;
import io.duetime.internal.store.turns.Turns;
import io.duetime.internal.support.Ticks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The runs that a worker holds in one partition, from their claim until Redis has taken their outcome. A run leaves a
 * set only when Redis has answered for it, so a turn that is broken off loses none.
 */
final class Leases {
    /** Errors, results, logs and follow-ups beyond this wait for the next turn, so that a slow link can still carry the renewals in time. */
    private static final int MAX_MESSAGE_BYTES = 128 << 10;

    /** What one turn reports: {@code ends} ended runs first, and then renewals. */
    record Reported(List<Run> runs, List<Report> reports, int ends) {
        boolean hasRenewals() {
            return ends < runs.size();
        }
    }

    private final Gate gate;
    private final Listeners listeners;
    private final long leaseNanos;
    private final Set<Run> renewable = new LinkedHashSet<>();
    private final Set<Run> toRenew = new LinkedHashSet<>();
    private final Set<Run> toSettle = new LinkedHashSet<>();
    private long renewAt = Ticks.NEVER;
    private boolean closed;

    Leases(Gate gate, Listeners listeners, long leaseNanos) {
        this.gate = gate;
        this.listeners = listeners;
        this.leaseNanos = leaseNanos;
    }

    /** We count a lease from when its turn was sent, so that it ends here no later than in Redis. */
    void add(Run run, long turnSentAt) {
        gate.noteActivity();
        run.context().leaseUntil(turnSentAt + leaseNanos);
        renewAt = Math.min(renewAt, turnSentAt + leaseNanos / 3);
        renewable.add(run);
    }

    /** Queues the report of a run that has ended. */
    void report(Run run) {
        gate.noteEnded(run);
        renewable.remove(run);
        if (!toRenew.isEmpty()) {
            toRenew.remove(run);
        }
        toSettle.add(run);
        if (closed) {
            forget(run, RunOutcome.LOST);
        }
    }

    void renewNow() {
        renewAt = 0;
    }

    boolean hasUnsettledRuns() {
        return !toSettle.isEmpty();
    }

    /** Returns when there is something to report that the turns in flight do not. */
    long nextReportAt(List<Reported> underWay) {
        if (renewable.isEmpty()) {
            renewAt = Ticks.NEVER;
        }
        int unreported = toSettle.size();
        boolean isRenewing = false;
        for (Reported reported : underWay) {
            unreported -= reported.ends();
            isRenewing |= reported.hasRenewals();
        }
        return unreported > 0 ? 0 : isRenewing ? Ticks.NEVER : toRenew.isEmpty() ? renewAt : 0;
    }

    Reported dueReports(List<Reported> underWay, long now) {
        Set<Run> beingSettled = new HashSet<>();
        boolean isRenewing = false;
        for (Reported reported : underWay) {
            beingSettled.addAll(reported.runs().subList(0, reported.ends()));
            isRenewing |= reported.hasRenewals();
        }
        if (renewAt <= now && toRenew.isEmpty() && !isRenewing) {
            toRenew.addAll(renewable);
            renewAt = now + leaseNanos / 3;
        }
        List<Run> runs = new ArrayList<>();
        List<Report> reports = new ArrayList<>();
        int messageBytes = 0;
        // The turn stores each follow-up, so many small ones would hold Redis up as long as many tasks in one write.
        int followUps = 0;
        for (Run run : toSettle) {
            if (runs.size() == Turns.MAX_ITEMS || messageBytes >= MAX_MESSAGE_BYTES || followUps >= Turns.MAX_ITEMS) {
                break;
            } else if (beingSettled.contains(run)) {
                continue;
            }
            runs.add(run);
            reports.add(run.report());
            messageBytes += run.report().messageBytes().length + run.report().notes().length;
            followUps += run.context().followUps().count();
        }
        int ends = runs.size();
        int most = isRenewing ? ends : ends + Turns.MAX_ITEMS;
        for (Run run : toRenew) {
            if (runs.size() == most) {
                break;
            }
            runs.add(run);
            reports.add(Report.of(run.claim(), Verdict.RENEWED));
        }
        return new Reported(runs, reports, ends);
    }

    void settle(Reported reported, Turns.Answer answer, long turnSentAt) {
        for (int at = 0; at < reported.runs().size(); at++) {
            Run run = reported.runs().get(at);
            if (reported.reports().get(at).kind() == Verdict.RENEWED) {
                onRenewal(run, answer.verdict(at), turnSentAt);
            } else {
                Optional<RunOutcome> outcome = answer.outcome(at);
                if (outcome.isPresent()) {
                    forget(run, outcome.get());
                }
            }
        }
    }

    void close() {
        closed = true;
        List.copyOf(renewable).forEach(Run::lose);
        List.copyOf(toSettle).forEach(run -> forget(run, RunOutcome.LOST));
    }

    private void onRenewal(Run run, Verdict verdict, long turnSentAt) {
        toRenew.remove(run);
        if (verdict == Verdict.LOST) {
            // If the run has ended meanwhile, the turn with its report may have overtaken this one.
            if (renewable.remove(run)) {
                run.lose();
            }
        } else {
            run.context().leaseUntil(turnSentAt + leaseNanos);
            if (verdict == Verdict.RENEWED_BUT_CANCELLED) {
                run.cancel();
            }
        }
    }

    private void forget(Run run, RunOutcome outcome) {
        gate.noteSettled(run);
        if (toSettle.remove(run) && run.hasBegun()) {
            listeners.tellLater(listener -> listener.onEnd(run.context(), outcome, run.runTime()));
        }
    }
}
