package io.duetime.routedelay.input;

import io.duetime.routedelay.fleet.Fix;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.fleet.Link;
import io.duetime.routedelay.fleet.Place;
import io.duetime.routedelay.fleet.Plan;
import io.duetime.routedelay.fleet.Trip;
import io.duetime.routedelay.fleet.TripId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Reads {@code positions.csv} and puts each trip on the service day on which it was driven. */
public final class FleetReader {
    private static final long HALF_DAY = Duration.ofHours(12).toSeconds();

    /** Of two fixes in one second, the same one counts in any order of rows. */
    private static final BinaryOperator<Place> EITHER =
            BinaryOperator.minBy(Comparator.comparingDouble(Place::latitude).thenComparingDouble(Place::longitude));

    private final ZoneId zone;
    private final Map<List<String>, Sightings> sightings = new LinkedHashMap<>();
    private long fixesWithoutTrip;

    private FleetReader(ZoneId zone) {
        this.zone = zone;
    }

    /** Reads a folder whose timetable is in the given zone, or throws {@link InputException}. */
    public static Fleet read(Path folder, ZoneId zone) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(
                    folder.toString(), "is not a folder with positions.csv, stop_times.csv and stops.csv");
        }
        Path positions = folder.resolve("positions.csv");
        FleetReader reader = new FleetReader(zone);
        new CsvFile(positions, "vehicle_id", "timestamp", "route_id", "trip_id", "latitude", "longitude")
                .forEachRow(reader::addFix);
        Fleet fleet = reader.join(new Timetable(folder));
        if (fleet.trips().isEmpty()) {
            throw new InputException(
                    positions.toString(),
                    fleet.unplanned().isEmpty()
                            ? "has no row with a trip_id"
                            : "stop_times.csv has the stops of none of its trips, such as \""
                                    + fleet.unplanned().get(0).tripId() + "\"");
        }
        return fleet;
    }

    private void addFix(Row row) {
        String vehicleId = row.id("vehicle_id");
        long time = row.read("timestamp", text -> Values.timestamp(text, zone));
        Place place = row.place("latitude", "longitude");
        if (row.isBlank("trip_id")) {
            fixesWithoutTrip++;
            return;
        }
        TripId id = new TripId(row.id("route_id"), row.id("trip_id"), vehicleId);
        Sightings seen = sightings.computeIfAbsent(
                List.of(id.tripId(), vehicleId), key -> new Sightings(id, row, new TreeMap<>()));
        if (!seen.id().equals(id)) {
            throw row.error(
                    "route_id",
                    "is not the route that this trip has on line "
                            + seen.firstRow().line());
        }
        seen.places().merge(time, place, EITHER);
    }

    private Fleet join(Timetable timetable) {
        List<Trip> trips = new ArrayList<>();
        List<TripId> unplanned = new ArrayList<>();
        for (Sightings seen : sightings.values()) {
            timetable
                    .linksOf(seen.id().tripId())
                    .ifPresentOrElse(links -> trips.add(trip(seen, links)), () -> unplanned.add(seen.id()));
        }
        return new Fleet(trips, unplanned, fixesWithoutTrip);
    }

    private Trip trip(Sightings seen, List<Link> links) {
        List<Fix> fixes = seen.places().entrySet().stream()
                .map(fix -> new Fix(fix.getKey(), fix.getValue()))
                .toList();
        Trip trip = new Trip(
                seen.id(), nearestPlan(links, fixes.get(fixes.size() / 2).time()), fixes);
        if (Math.max(trip.plan().secondsOutside(trip.firstSeen()), trip.plan().secondsOutside(trip.lastSeen()))
                > HALF_DAY) {
            throw seen.firstRow()
                    .error(
                            "trip_id",
                            "is driven by this vehicle from " + Instant.ofEpochSecond(trip.firstSeen()) + " to "
                                    + Instant.ofEpochSecond(trip.lastSeen()) + "; give one service day at a time");
        }
        return trip;
    }

    private Plan nearestPlan(List<Link> links, long time) {
        long halfway =
                (links.get(0).from().due() + links.get(links.size() - 1).to().due()) / 2;
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(time - halfway + HALF_DAY), zone);
        // As in GTFS, a service day starts 12 hours before noon, which is not midnight when the clocks change.
        return new Plan(links, day.atTime(LocalTime.NOON).atZone(zone).toEpochSecond() - HALF_DAY);
    }

    private record Sightings(TripId id, Row firstRow, NavigableMap<Long, Place> places) {}
}
