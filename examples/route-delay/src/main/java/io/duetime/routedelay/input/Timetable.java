package io.duetime.routedelay.input;

import io.duetime.routedelay.fleet.Link;
import io.duetime.routedelay.fleet.Place;
import io.duetime.routedelay.fleet.Plan;
import io.duetime.routedelay.fleet.Stop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Reads {@code stops.csv} and {@code stop_times.csv}. */
final class Timetable {
    private static final long UNTIMED = -1;

    private final Map<String, Place> places = new HashMap<>();
    private final Map<String, NavigableMap<Integer, Call>> trips = new HashMap<>();

    Timetable(Path folder) {
        new CsvFile(folder.resolve("stops.csv"), "stop_id", "stop_lat", "stop_lon").forEachRow(this::addPlace);
        new CsvFile(folder.resolve("stop_times.csv"), "trip_id", "stop_sequence", "arrival_time", "stop_id")
                .forEachRow(this::addCall);
    }

    /** Returns a trip's links, or nothing if it has fewer than two stops. */
    Optional<List<Link>> linksOf(String tripId) {
        List<Call> calls = List.copyOf(
                trips.getOrDefault(tripId, Collections.emptyNavigableMap()).values());
        return calls.size() < 2 ? Optional.empty() : Optional.of(Plan.join(timed(calls)));
    }

    private void addPlace(Row row) {
        String id = row.id("stop_id");
        // GTFS lists parts of stations that have no position.
        if (row.isBlank("stop_lat") && row.isBlank("stop_lon")) {
            return;
        }
        Place place = row.place("stop_lat", "stop_lon");
        if (!places.computeIfAbsent(id, key -> place).equals(place)) {
            throw row.error("stop_id", "is listed before with another position");
        }
    }

    private void addCall(Row row) {
        String tripId = row.id("trip_id");
        int sequence = row.read("stop_sequence", Values::count);
        long due = row.isBlank("arrival_time") ? UNTIMED : row.read("arrival_time", Values::timeOfDay);
        String stopId = row.id("stop_id");
        Place place = places.get(stopId);
        if (place == null) {
            throw row.error("stop_id", "has no position in stops.csv");
        }
        Call call = new Call(new Stop(stopId, place, due), row);
        Call earlier = trips.computeIfAbsent(tripId, id -> new TreeMap<>()).putIfAbsent(sequence, call);
        if (earlier != null && !earlier.stop().equals(call.stop())) {
            throw row.error(
                    "stop_sequence",
                    "is also used for this trip on line " + earlier.row().line());
        }
    }

    /** GTFS lets stops between two timed ones go without a time. They get one by distance. */
    private static List<Stop> timed(List<Call> calls) {
        for (Call end : List.of(calls.get(0), calls.get(calls.size() - 1))) {
            if (end.stop().due() == UNTIMED) {
                throw end.row().error("arrival_time", "is empty, and a trip's first and last stops need a time");
            }
        }
        List<Stop> stops = new ArrayList<>(calls.stream().map(Call::stop).toList());
        List<Link> links = Plan.join(stops);
        int previous = 0;
        for (int next = 1; next < stops.size(); next++) {
            if (stops.get(next).due() == UNTIMED) {
                continue;
            }
            double start = links.get(previous).start();
            Link span = new Link(
                    stops.get(previous),
                    stops.get(next),
                    start,
                    links.get(next - 1).end() - start);
            if (span.plannedSeconds() < 0) {
                throw calls.get(next)
                        .row()
                        .error(
                                "arrival_time",
                                "is earlier than the stop before it, on line "
                                        + calls.get(previous).row().line()
                                        + "; write times after midnight as 24:05:00");
            }
            for (int i = previous + 1; i < next; i++) {
                long due =
                        span.from().due() + Math.round(span.shareAt(links.get(i).start()) * span.plannedSeconds());
                stops.set(i, new Stop(stops.get(i).id(), stops.get(i).place(), due));
            }
            previous = next;
        }
        return stops;
    }

    private record Call(Stop stop, Row row) {}
}
