package io.duetime.routedelay.tasks;

import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.redisson.api.RMap;
import org.springframework.stereotype.Component;

/** What the tasks found. Each write is keyed by its trip or route, so repeating it changes nothing. */
@Component
public class Results {
    private final RMap<String, TripDelay> finished;
    private final RMap<String, TripId> unanalysable;
    private final RMap<String, Refresh> underWay;

    Results(SharedState state) {
        finished = state.map("finished", TripDelay.class);
        unanalysable = state.map("unanalysable", TripId.class);
        underWay = state.map("under-way", Refresh.class);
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

    /** Returns how many trips have a final result. */
    public int count() {
        return finished.size() + unanalysable.size();
    }

    public List<TripDelay> finished() {
        return finished.readAllValues().stream()
                .sorted(Comparator.comparing(TripDelay::id, TripId.ORDER))
                .toList();
    }

    public List<TripId> unanalysable() {
        return List.copyOf(unanalysable.readAllValues());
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
