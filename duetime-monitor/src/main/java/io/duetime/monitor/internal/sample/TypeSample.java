package io.duetime.monitor.internal.sample;

import io.duetime.RelayStats;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One type at one moment: its counts, and its slots on each live worker.
 *
 * @param batches null if they could not be read
 */
public record TypeSample(
        TypeStats stats,
        List<WorkerInfo.Slots> workers,
        @Nullable WaitingBatches batches) {

    static TypeSample of(TypeStats stats, List<WorkerInfo> allWorkers, @Nullable WaitingBatches batches) {
        return new TypeSample(
                stats,
                allWorkers.stream()
                        .flatMap(worker -> Stream.ofNullable(worker.types().get(stats.type())))
                        .toList(),
                batches);
    }

    public Duration oldestDueAge() {
        return age(stats.nextDueAt());
    }

    public Duration overdueScheduleAge() {
        return age(stats.nextOccurrenceAt());
    }

    public Duration oldestRelayAge() {
        return age(stats.relay().flatMap(RelayStats::oldestPostedAt));
    }

    public int slots() {
        return workers.stream().mapToInt(WorkerInfo.Slots::concurrency).sum();
    }

    public int stuck() {
        return workers.stream().mapToInt(WorkerInfo.Slots::stuck).sum();
    }

    private Duration age(Optional<Instant> time) {
        return time.filter(stats.readAt()::isAfter)
                .map(past -> Duration.between(past, stats.readAt()))
                .orElse(Duration.ZERO);
    }
}
