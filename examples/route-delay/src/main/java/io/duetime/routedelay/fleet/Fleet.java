package io.duetime.routedelay.fleet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** All that the input files say. */
public final class Fleet {
    private final Map<TripId, Trip> trips = new TreeMap<>(TripId.ORDER);
    private final Map<String, List<Trip>> routes = new TreeMap<>();
    private final List<TripId> unplanned;
    private final long fixesWithoutTrip;

    public Fleet(List<Trip> planned, List<TripId> unplanned, long fixesWithoutTrip) {
        planned.forEach(trip -> trips.put(trip.id(), trip));
        for (Trip trip : trips.values()) {
            routes.computeIfAbsent(trip.id().routeId(), route -> new ArrayList<>())
                    .add(trip);
        }
        this.unplanned = List.copyOf(unplanned);
        this.fixesWithoutTrip = fixesWithoutTrip;
    }

    public Collection<Trip> trips() {
        return trips.values();
    }

    public Trip trip(TripId id) {
        return Objects.requireNonNull(trips.get(id), () -> "unknown trip " + id);
    }

    public Set<String> routeIds() {
        return routes.keySet();
    }

    public List<Trip> tripsOn(String routeId) {
        return routes.getOrDefault(routeId, List.of());
    }

    /** Returns the trips that were driven and are not in the timetable. */
    public List<TripId> unplanned() {
        return unplanned;
    }

    public long fixesWithoutTrip() {
        return fixesWithoutTrip;
    }

    /** Tells whether most trips were driven wholly outside their planned times, as with a wrong time zone. */
    public boolean missesTimetable() {
        long missed = trips().stream()
                .filter(trip -> trip.firstSeen() > trip.plan().arrival()
                        || trip.lastSeen() < trip.plan().departure())
                .count();
        return missed * 2 > trips.size();
    }
}
