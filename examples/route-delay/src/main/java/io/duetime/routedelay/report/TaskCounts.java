package io.duetime.routedelay.report;

import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import java.util.List;

/** A type's totals, as Redis counted them. */
public record TaskCounts(String type, long scheduled, long completed, long rerun, long cancelled, long unfinished) {
    public static TaskCounts of(TypeStats stats) {
        return new TaskCounts(
                stats.type(),
                stats.total(Total.SCHEDULED),
                stats.total(Total.COMPLETED),
                stats.total(Total.LOST_LEASES) + stats.total(Total.RETRIED),
                stats.total(Total.CANCELLED),
                stats.waiting() + stats.running());
    }

    public static TaskCounts sum(List<TaskCounts> counts) {
        return counts.stream().reduce(new TaskCounts("all", 0, 0, 0, 0, 0), TaskCounts::plus);
    }

    /** Returns how many tasks were scheduled and are neither completed, cancelled nor still to run. */
    public long lost() {
        return scheduled - completed - cancelled - unfinished;
    }

    private TaskCounts plus(TaskCounts other) {
        return new TaskCounts(
                type,
                scheduled + other.scheduled,
                completed + other.completed,
                rerun + other.rerun,
                cancelled + other.cancelled,
                unfinished + other.unfinished);
    }
}
