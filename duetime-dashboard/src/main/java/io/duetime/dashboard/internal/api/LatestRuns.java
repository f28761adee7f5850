package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.RunInfo;
import io.duetime.RunOutcome;
import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells how many of a type's latest runs failed, however long ago they ran. It reads the runs from Redis only where the
 * type's totals do not give the answer. Thread-safe.
 */
final class LatestRuns {
    private static final int ENOUGH = 20;
    private static final Set<RunOutcome> FAILURES = Set.of(RunOutcome.RETRIED, RunOutcome.DEAD, RunOutcome.LOST);

    /** Runs this long before the latest do not count, so that one good night clears a nightly type. */
    private static final Duration SPAN = Duration.ofMinutes(15);

    private final Admin admin;
    private final Map<String, Look> looks = new ConcurrentHashMap<>();

    LatestRuns(Admin admin) {
        this.admin = admin;
    }

    /** Returns nothing if none of them failed. */
    Optional<Tally> failuresOf(TypeStats stats) {
        long failed = stats.total(Total.RETRIED) + stats.total(Total.DIED) + stats.total(Total.LOST_LEASES);
        Tally totals = new Tally(failed + stats.total(Total.COMPLETED), failed);
        Tally latest = failed == 0 ? totals : latest(stats, totals);
        looks.put(stats.type(), new Look(stats.readAt(), totals, latest));
        return Optional.of(latest).filter(tally -> tally.failed() > 0);
    }

    private Tally latest(TypeStats stats, Tally totals) {
        Look before = looks.get(stats.type());
        if (before != null) {
            Tally since = totals.minus(before.totals());
            if (since.runs() == 0 || (since.failed() == 0 && before.latest().failed() == 0)) {
                return before.latest();
            }
            if (since.runs() >= ENOUGH
                    && since.failed() >= 0
                    && before.at().plus(SPAN).isAfter(stats.readAt())) {
                return since;
            }
        }
        return tally(admin.recentRuns(stats.type()));
    }

    /** Counts only the latest run of each task, so that a failure which a retry has made good does not count. */
    private static Tally tally(List<RunInfo> latestFirst) {
        Map<List<Object>, Boolean> failedByTask = new LinkedHashMap<>();
        for (RunInfo run : latestFirst) {
            boolean failed = FAILURES.contains(run.outcome());
            if (failedByTask.size() < ENOUGH
                    && (failed || run.outcome() == RunOutcome.COMPLETED)
                    && endOf(run).plus(SPAN).isAfter(endOf(latestFirst.get(0)))) {
                failedByTask.putIfAbsent(List.of(run.group(), run.id()), failed);
            }
        }
        return new Tally(
                failedByTask.size(),
                failedByTask.values().stream().filter(failed -> failed).count());
    }

    private static Instant endOf(RunInfo run) {
        return run.startedAt().plus(run.runTime());
    }

    record Tally(long runs, long failed) {
        Tally minus(Tally other) {
            return new Tally(runs - other.runs, failed - other.failed);
        }
    }

    private record Look(Instant at, Tally totals, Tally latest) {}
}
