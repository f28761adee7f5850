package io.duetime.test;

import io.duetime.Admin;
import io.duetime.BatchInfo;
import io.duetime.DeadHandlerStats;
import io.duetime.Duetime;
import io.duetime.TypeStats;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds the times at which the clock must stop on its way, because something may start. */
final class Stops {
    private final NavigableSet<Instant> visited = new TreeSet<>();

    void visit(Instant time) {
        visited.add(time);
    }

    void clear() {
        visited.clear();
    }

    /** Returns the first stop after now. What is due and did not run (it is paused, or has no handler) gives none. */
    Optional<Instant> next(Duetime duetime, Instant now) {
        Admin admin = duetime.admin();
        return Stream.concat(
                        admin.types().stream().map(admin::stats).flatMap(stats -> stopsOf(stats, now)),
                        OpenBatches.of(duetime.batches()).stream().map(BatchInfo::deadline))
                .flatMap(Optional::stream)
                .filter(now::isBefore)
                .min(Comparator.naturalOrder());
    }

    /** A pause holds back tasks and schedules, but not the dead handler. */
    private Stream<Optional<Instant>> stopsOf(TypeStats stats, Instant now) {
        Optional<Instant> deadHandlerRetry = stats.deadHandler().flatMap(DeadHandlerStats::nextRetryAt);
        return stats.isPaused()
                ? Stream.of(deadHandlerRetry)
                : Stream.of(deadHandlerRetry, stats.nextDueAt(), stats.nextOccurrenceAt(), nextPermit(stats, now));
    }

    /** A permit returns one period after it was spent, and permits are spent only at stops. */
    private Optional<Instant> nextPermit(TypeStats stats, Instant now) {
        if (stats.due() == 0 || stats.limits().rate().isEmpty()) {
            return Optional.empty();
        }
        Duration period = stats.limits().ratePeriod();
        return Optional.ofNullable(visited.higher(now.minus(period))).map(spent -> spent.plus(period));
    }
}
