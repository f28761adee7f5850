package io.duetime.monitor.internal.meters;

import io.duetime.TypeStats;
import io.micrometer.core.instrument.Tags;
import java.util.Map;
import java.util.stream.IntStream;

/** The due tasks of each priority, for a type that uses priorities. */
final class PriorityMeters {
    private static final int HIGHEST = 9;

    private PriorityMeters() {}

    static void register(TypeMeters meters) {
        meters.once(
                sample -> !sample.stats().dueByPriority().isEmpty(),
                () -> IntStream.rangeClosed(0, HIGHEST)
                        .forEach(priority -> meters.taggedGauge(
                                "duetime.tasks.due.by.priority",
                                "Due tasks of one priority",
                                Tags.of("priority", Integer.toString(priority)),
                                sample -> due(sample.stats(), priority))));
    }

    private static double due(TypeStats stats, int priority) {
        Map<Integer, Long> raised = stats.dueByPriority();
        if (raised.isEmpty()) {
            // The type has been given groups since, or Redis has lost it.
            return Double.NaN;
        }
        long allRaised = raised.values().stream().mapToLong(Long::longValue).sum();
        return (double) raised.getOrDefault(priority, stats.due() - allRaised);
    }
}
