package io.duetime.routedelay.tasks;

import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.redisson.api.RMap;
import org.springframework.stereotype.Component;

/** What the tasks found. Each write is keyed by its trip, route or day, so repeating it changes nothing. */
@Component
public class Results {
    private final RMap<String, TripDelay> finished;
    private final RMap<String, TripId> unanalysable;
    private final RMap<String, Refresh> underWay;
    private final RMap<String, DailyReport> reports;

    Results(SharedState state) {
        finished = state.map("finished", TripDelay.class);
        unanalysable = state.map("unanalysable", TripId.class);
        underWay = state.map("under-way", Refresh.class);
        reports = state.map("reports", DailyReport.class);
    }

    void putFinished(TripDelay delay) {
        finished.fastPut(delay.id().key(), delay);
    }

    void putUnanalysable(TripId trip) {
        unanalysable.fastPut(trip.key(), trip);
    }

    void putUnderWay(String routeId, List<TripDelay> delays) {
        underWay.fastPut(routeId, new Refresh(delays));
    }

    void putReport(String day, DailyReport report) {
        reports.fastPut(day, report);
    }

    /** Returns the final results of the trips with these keys. */
    DailyReport of(Set<String> trips) {
        return new DailyReport(
                List.copyOf(finished.getAll(trips).values()),
                List.copyOf(unanalysable.getAll(trips).values()));
    }

    public Set<String> reportedDays() {
        return reports.readAllKeySet();
    }

    public List<DailyReport> reports() {
        return List.copyOf(reports.readAllValues());
    }

    public List<TripDelay> finished() {
        return finished.readAllValues().stream()
                .sorted(Comparator.comparing(TripDelay::id, TripId.ORDER))
                .toList();
    }

    /** Returns the latest refresh of each trip that has no final result yet. */
    public List<TripDelay> underWay() {
        Set<String> done = new HashSet<>(finished.readAllKeySet());
        done.addAll(unanalysable.readAllKeySet());
        return underWay.readAllValues().stream()
                .flatMap(refresh -> refresh.trips().stream())
                .filter(trip -> !done.contains(trip.id().key()))
                .toList();
    }

    record Refresh(List<TripDelay> trips) {}
}
