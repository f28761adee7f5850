package io.duetime.dashboard.internal.api;

import io.duetime.DeadHandlerStats;
import io.duetime.GroupOrder;
import io.duetime.GroupStats;
import io.duetime.Limits;
import io.duetime.RelayStats;
import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import io.duetime.WorkerInfo;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record TypeView(
        String name,
        Instant readAt,
        int partitions,
        boolean paused,
        long waiting,
        long due,
        long running,
        long completed,
        long dead,
        long schedules,
        @Nullable Instant nextDueAt,
        @Nullable Instant nextOccurrenceAt,
        int workers,
        long slots,
        long stuck,
        LimitsView limits,
        @Nullable GroupsView groups,
        @Nullable Map<Integer, Long> dueByPriority,
        @Nullable DeadHandlerView deadHandler,
        @Nullable RelayView relay,
        LatestRuns.@Nullable Tally latestRuns,
        Totals totals,
        List<Double> trend) {

    static TypeView of(
            TypeStats stats, List<WorkerInfo> workers, List<Double> trend, LatestRuns.@Nullable Tally latestRuns) {
        List<WorkerInfo.Slots> slots = workers.stream()
                .flatMap(worker -> Stream.ofNullable(worker.types().get(stats.type())))
                .toList();
        return new TypeView(
                stats.type(),
                stats.readAt(),
                stats.partitions(),
                stats.isPaused(),
                stats.waiting(),
                stats.due(),
                stats.running(),
                stats.kept(),
                stats.dead(),
                stats.schedules(),
                stats.nextDueAt().orElse(null),
                stats.nextOccurrenceAt().orElse(null),
                slots.size(),
                slots.stream().mapToLong(WorkerInfo.Slots::concurrency).sum(),
                slots.stream().mapToLong(WorkerInfo.Slots::stuck).sum(),
                LimitsView.of(stats.limits(), stats.hasLimitsOverride()),
                stats.groups().map(GroupsView::of).orElse(null),
                stats.dueByPriority().isEmpty() ? null : stats.dueByPriority(),
                stats.deadHandler().map(DeadHandlerView::of).orElse(null),
                stats.relay().map(RelayView::of).orElse(null),
                latestRuns,
                Totals.of(stats),
                trend);
    }

    record LimitsView(
            @Nullable Integer rate,
            @Nullable Long ratePeriodMillis,
            @Nullable Integer concurrency,
            boolean overridden) {
        static LimitsView of(Limits limits, boolean overridden) {
            boolean rated = limits.rate().isPresent();
            return new LimitsView(
                    rated ? limits.rate().getAsInt() : null,
                    rated ? limits.ratePeriod().toMillis() : null,
                    limits.concurrency().isPresent() ? limits.concurrency().getAsInt() : null,
                    overridden);
        }
    }

    record GroupsView(GroupOrder order, long count, long paused, long pausedByDeath) {
        static GroupsView of(GroupStats stats) {
            return new GroupsView(stats.order(), stats.groups(), stats.paused(), stats.pausedByDeath());
        }
    }

    record DeadHandlerView(
            long told,
            long givenUp,
            long missed,
            long pending,
            @Nullable Instant nextRetryAt) {
        static DeadHandlerView of(DeadHandlerStats stats) {
            return new DeadHandlerView(
                    stats.told(),
                    stats.givenUp(),
                    stats.missed(),
                    stats.pending(),
                    stats.nextRetryAt().orElse(null));
        }
    }

    record RelayView(long waiting, @Nullable Instant oldestPostedAt) {
        static RelayView of(RelayStats stats) {
            return new RelayView(stats.waiting(), stats.oldestPostedAt().orElse(null));
        }
    }

    record Totals(
            long scheduled,
            long started,
            long completed,
            long retried,
            long cancelled,
            long died,
            long lostLeases,
            long discarded,
            long skippedOccurrences,
            @Nullable Long followUpClashes) {
        static Totals of(TypeStats stats) {
            return new Totals(
                    stats.total(Total.SCHEDULED),
                    stats.total(Total.STARTED),
                    stats.total(Total.COMPLETED),
                    stats.total(Total.RETRIED),
                    stats.total(Total.CANCELLED),
                    stats.total(Total.DIED),
                    stats.total(Total.LOST_LEASES),
                    stats.total(Total.DISCARDED),
                    stats.total(Total.SKIPPED_OCCURRENCES),
                    stats.followUpClashes() == 0 ? null : stats.followUpClashes());
        }
    }
}
