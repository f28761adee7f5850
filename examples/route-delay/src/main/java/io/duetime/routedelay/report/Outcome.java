package io.duetime.routedelay.report;

import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import io.duetime.routedelay.tasks.DailyReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How a replay of this many trips ended. */
public record Outcome(int trips, List<TripDelay> analysed, List<TripId> unanalysable, List<TaskCounts> tasks) {
    public static Outcome of(int trips, List<DailyReport> reports, List<TaskCounts> tasks) {
        return new Outcome(
                trips,
                reports.stream()
                        .flatMap(report -> report.analysed().stream())
                        .sorted(Comparator.comparing(TripDelay::id, TripId.ORDER))
                        .toList(),
                reports.stream()
                        .flatMap(report -> report.unanalysable().stream())
                        .toList(),
                tasks);
    }

    /** Returns what makes the replay a failure. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        tasks.stream()
                .filter(type -> type.lost() != 0)
                .forEach(type -> faults.add(type.type() + " tasks lost or dead: " + type.lost()));
        int missing = trips - analysed.size() - unanalysable.size();
        if (missing != 0) {
            faults.add("trips without a result: " + missing);
        }
        analysed.stream()
                .filter(trip -> !trip.addsUp())
                .forEach(trip -> faults.add("causes do not sum to the delay: " + trip));
        return faults;
    }
}
