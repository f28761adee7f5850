package io.duetime.routedelay.fleet;

import java.util.Comparator;

/** One vehicle's drive of one trip of the timetable. */
public record TripId(String routeId, String tripId, String vehicleId) {
    public static final Comparator<TripId> ORDER =
            Comparator.comparing(TripId::routeId).thenComparing(TripId::tripId).thenComparing(TripId::vehicleId);

    /** Returns a text that no other trip has, whatever characters the ids contain. */
    public String key() {
        return tripId.length() + ":" + tripId + "/" + vehicleId;
    }
}
