package io.duetime.monitor.internal.meters;

import io.duetime.HistoryStats;
import io.duetime.TypeStats;
import java.time.Duration;
import java.util.function.ToLongFunction;

/** How much history a type holds, and how much it has lost to its byte cap. */
final class HistoryMeters {
    private HistoryMeters() {}

    static void register(TypeMeters meters) {
        meters.once(sample -> sample.stats().history().isPresent(), () -> {
            meters.gauge(
                    "duetime.history.bytes",
                    "About how much of Redis's memory the type's history takes",
                    sample -> count(sample.stats(), HistoryStats::bytes));
            meters.gauge(
                    "duetime.history.max.bytes",
                    "The caps of all its partitions together",
                    sample -> count(sample.stats(), HistoryStats::maxBytes));
            meters.age("duetime.history.age", "About how far back the history goes", sample -> age(sample.stats()));
            meters.counter(
                    "duetime.history.evicted",
                    "Ids whose history the byte cap has removed before its time",
                    stats -> count(stats, HistoryStats::evicted));
        });
    }

    private static long count(TypeStats stats, ToLongFunction<HistoryStats> which) {
        return stats.history().map(which::applyAsLong).orElse(0L);
    }

    private static Duration age(TypeStats stats) {
        return stats.history()
                .flatMap(HistoryStats::oldestAt)
                .map(oldest -> Duration.between(oldest, stats.readAt()))
                .orElse(Duration.ZERO);
    }
}
