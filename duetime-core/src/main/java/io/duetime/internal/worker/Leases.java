package io.duetime.internal.worker;

import io.duetime.RunOutcome;
import io.duetime.internal.store.Report;
import io.duetime.internal.store.TurnResult;
import io.duetime.internal.store.Turns;
import io.duetime.internal.support.Ticks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The runs that a worker holds in one partition, from their claim until Redis has taken their outcome. */
final class Leases {
    private final Workers workers;
    private final long leaseNanos;
    private final Set<Run> renewable = new LinkedHashSet<>();
    private final Deque<Run> toRenew = new ArrayDeque<>();
    private final Deque<Run> toSettle = new ArrayDeque<>();
    private final List<Run> settling = new ArrayList<>();
    private final List<Run> renewing = new ArrayList<>();
    private long renewAt = Ticks.NEVER;
    private boolean closed;

    Leases(Workers workers, long leaseNanos) {
        this.workers = workers;
        this.leaseNanos = leaseNanos;
    }

    /** A lease counts from before its turn was sent, so that it ends here no later than in Redis. */
    void add(Run run, long turnSentAt) {
        workers.gate().hold();
        workers.gate().noteActivity();
        run.leaseUntil(turnSentAt + leaseNanos);
        renewable.add(run);
        renewAt = Math.min(renewAt, turnSentAt + leaseNanos / 3);
    }

    /** Queues the report of a run that has ended. */
    void report(Run run) {
        renewable.remove(run);
        if (closed) {
            forget(run, RunOutcome.LOST);
        } else {
            toSettle.add(run);
        }
    }

    void renewNow() {
        renewAt = 0;
    }

    boolean hasUnsettledRuns() {
        return !toSettle.isEmpty() || !settling.isEmpty();
    }

    long nextReportAt() {
        if (renewable.isEmpty()) {
            renewAt = Ticks.NEVER;
        }
        return toSettle.isEmpty() && toRenew.isEmpty() ? renewAt : 0;
    }

    List<Report> takeReports(long now) {
        if (renewAt <= now && toRenew.isEmpty()) {
            toRenew.addAll(renewable);
            renewAt = now + leaseNanos / 3;
        }
        List<Report> reports = new ArrayList<>();
        while (!toSettle.isEmpty() && settling.size() < Turns.MAX_ITEMS) {
            Run run = toSettle.remove();
            settling.add(run);
            reports.add(run.report());
        }
        while (!toRenew.isEmpty() && renewing.size() < Turns.MAX_ITEMS) {
            Run run = toRenew.remove();
            if (renewable.contains(run)) {
                renewing.add(run);
                reports.add(Report.of(run.claim(), Report.Kind.RENEW));
            }
        }
        return reports;
    }

    void settle(TurnResult result, long turnSentAt) {
        int at = 0;
        for (Run run : settling) {
            result.outcome(at++).ifPresentOrElse(outcome -> forget(run, outcome), () -> toSettle.add(run));
        }
        for (Run run : renewing) {
            if (result.isLost(at)) {
                renewable.remove(run);
                run.abort(Run.Abort.LOST);
            } else {
                run.leaseUntil(turnSentAt + leaseNanos);
                if (result.isCancelled(at)) {
                    run.abort(Run.Abort.CANCELLED);
                }
            }
            at++;
        }
        settling.clear();
        renewing.clear();
    }

    void close() {
        closed = true;
        List.copyOf(renewable).forEach(run -> run.abort(Run.Abort.LOST));
        settling.forEach(run -> forget(run, RunOutcome.LOST));
        toSettle.forEach(run -> forget(run, RunOutcome.LOST));
        settling.clear();
        toSettle.clear();
    }

    private void forget(Run run, RunOutcome outcome) {
        workers.gate().letGo(run);
        run.announceEnd(outcome);
    }
}
