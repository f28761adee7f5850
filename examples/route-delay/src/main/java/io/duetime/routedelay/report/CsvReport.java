package io.duetime.routedelay.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes {@code trips.csv} and {@code skipped.csv}. */
public final class CsvReport {
    static final String TOO_FEW_FIXES = "fewer than 3 fixes on the route";

    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();

    /** Where a formula could begin. In some locales a spreadsheet splits cells at semicolons. */
    private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?=[\\s\"]*[-=+@])");

    private CsvReport() {}

    public static void write(Outcome outcome, List<TripId> unplanned, Path folder) throws IOException {
        try (CSVPrinter trips = FORMAT.print(folder.resolve("trips.csv"), UTF_8)) {
            trips.printRecord(Stream.concat(
                    Stream.of("route_id", "trip_id", "vehicle_id", "delay_s"),
                    Arrays.stream(Cause.values()).map(cause -> cause.key() + "_s")));
            for (TripDelay trip : outcome.analysed()) {
                trips.printRecord(row(
                        trip.id(),
                        Stream.concat(
                                Stream.of(trip.delay()),
                                Arrays.stream(Cause.values()).map(trip::seconds))));
            }
        }
        Map<TripId, String> reasons = new TreeMap<>(TripId.ORDER);
        outcome.unanalysable().forEach(trip -> reasons.put(trip, TOO_FEW_FIXES));
        unplanned.forEach(trip -> reasons.put(trip, "fewer than 2 stops in stop_times.csv"));
        try (CSVPrinter skipped = FORMAT.print(folder.resolve("skipped.csv"), UTF_8)) {
            skipped.printRecord("route_id", "trip_id", "vehicle_id", "reason");
            for (Map.Entry<TripId, String> trip : reasons.entrySet()) {
                skipped.printRecord(row(trip.getKey(), Stream.of(trip.getValue())));
            }
        }
    }

    private static List<String> row(TripId id, Stream<?> values) {
        Stream<String> ids = Stream.of(id.routeId(), id.tripId(), id.vehicleId())
                .map(text -> FORMULA_START.matcher(text).replaceAll("$1'"));
        return Stream.concat(ids, values.map(String::valueOf)).toList();
    }
}
