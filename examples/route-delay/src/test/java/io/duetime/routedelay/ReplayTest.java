package io.duetime.routedelay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.TripId;
import io.duetime.routedelay.input.Published;
import io.duetime.routedelay.simulation.Planted;
import io.duetime.routedelay.simulation.SimulatedFleet;
import io.duetime.test.redis.RedisProcess;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example as {@code ./run} does, with real worker JVMs. */
class ReplayTest {
    private static final String HOSTILE_ROUTE = "=<b>Quarry</b>\" id=\"x";

    @TempDir
    Path folder;

    @Test
    void aKilledWorkerChangesNoResult() throws Exception {
        Path data = folder.resolve("my data");
        SimulatedFleet fleet = new SimulatedFleet(1);
        fleet.write(data);
        Path positions = data.resolve("positions.csv");
        Files.writeString(positions, Files.readString(positions).replace(",Quarry,", "," + HOSTILE_ROUTE + ","));

        replayWithKill(data, folder.resolve("killed"));
        replayCalmlyAndServePages(data, folder.resolve("calm"));

        Path trips = folder.resolve("killed/trips.csv");
        assertThat(trips).hasSameBinaryContentAs(folder.resolve("calm/trips.csv"));
        Map<String, TripDelay> found = readByTrip(trips);
        assertThat(found).hasSameSizeAs(fleet.planted());
        fleet.planted()
                .forEach(planted ->
                        Planted.assertFound(planted, found.get(planted.id().tripId())));
        assertThat(found.get("Quarry-01").id().routeId()).isEqualTo("'" + HOSTILE_ROUTE);
    }

    @Test
    void replaysAPublishedFeedOverTwoDaysAndSaysWhenRedisIsAway() throws Exception {
        Path feed = Published.zip(folder.resolve("feed.zip"), Published.FEED);
        Path positions = Files.writeString(
                folder.resolve("export.csv"),
                Published.HEADER + Published.drive("3/4/2025", 1) + Published.drive("3/25/2025", 2)
                        + "w,1741093440,,,\n");
        Path out = folder.resolve("out");
        RedisProcess redis = RedisProcess.start();
        try (redis;
                ChildJvm run = ChildJvm.start(
                        Main.class,
                        "--gtfs=" + feed,
                        "--positions=" + positions,
                        "--out=" + out,
                        "--redis=" + redis.address(),
                        "--seconds=1",
                        "--no-kill")) {
            String page = lastWord(run.awaitLine("Delay by route  "));
            run.awaitLine("Press Ctrl-C");

            assertThat(run.lines())
                    .anyMatch(line -> line.endsWith("2 service days from 2025-03-04 to 2025-03-25 in America/Chicago."))
                    .contains("  1 row of positions: no position")
                    .anyMatch(line -> line.matches("daily-report +2 +2 +\\d+ +0"))
                    .anyMatch(line -> line.matches("2025-03-25 +1 +2.0 +2.0 .*"));
            assertThat(out.resolve("trips.csv")).content().endsWith("""
                    r,t,v,60,60,0,0,0,0,0,0,0,2025-03-04
                    r,t,v,120,120,0,0,0,0,0,0,0,2025-03-25
                    """);
            assertThat(get(page, "none").body())
                    .as("a phone shows the name beside each figure")
                    .contains(">2025-03-25</th><td data-column=\"trips\">1</td><td data-column=\"delay\">2.0</td>");
            assertThat(get(page + "nowhere", "none").body()).contains("This page cannot be shown (status 404)");

            redis.close();

            HttpResponse<String> away = get(page, "none");
            assertThat(away.statusCode()).isEqualTo(503);
            assertThat(away.body()).contains("Redis is not answering");
        }
    }

    private static Map<String, TripDelay> readByTrip(Path trips) throws IOException {
        try (CSVParser rows = CSVParser.parse(
                trips, UTF_8, CSVFormat.DEFAULT.builder().setHeader().get())) {
            return rows.stream().collect(toMap(row -> row.get("trip_id"), ReplayTest::delayOf));
        }
    }

    private static TripDelay delayOf(CSVRecord row) {
        return new TripDelay(
                new TripId(row.get("route_id"), row.get("trip_id"), row.get("vehicle_id"), "2025-03-04"),
                Long.parseLong(row.get("delay_s")),
                Arrays.stream(Cause.values())
                        .collect(toMap(cause -> cause, cause -> Long.parseLong(row.get(cause.key() + "_s")))));
    }

    private static void replayWithKill(Path data, Path out) {
        try (ChildJvm run =
                start(data, out, "--exit", "--redis", SharedRedis.server().address())) {
            run.awaitLine("with SIGKILL");
            assertThat(run.awaitExit()).as("%s", run.lines()).isZero();

            assertThat(run.lines())
                    .noneMatch(line -> line.startsWith("Started Redis"))
                    .as("all completed, at least one re-run, none lost")
                    .anyMatch(line -> line.matches("cause-division +216 +216 +[1-9]\\d* +0"))
                    .anyMatch(line -> line.matches("trip-check +216 +216 +\\d+ +0"))
                    .anyMatch(line -> line.matches("daily-report +1 +1 +\\d+ +0"))
                    .anyMatch(line -> line.matches("traffic-lookup +216 +216 +\\d+ +0"))
                    .anyMatch(line -> line.matches("route-refresh +([1-9]\\d*) +\\1 +\\d+ +0"));
        }
    }

    private static void replayCalmlyAndServePages(Path data, Path out) throws Exception {
        try (ChildJvm run = start(data, out, "--no-kill")) {
            String page = lastWord(run.awaitLine("Delay by route  "));
            String dashboard = lastWord(run.awaitLine("Dashboard  "));
            String token = lastWord(run.awaitLine("Token  "));
            run.awaitLine("Press Ctrl-C");

            assertThat(run.lines())
                    .noneMatch(line -> line.contains("SIGKILL"))
                    .anyMatch(line -> line.startsWith("Nothing was lost"));
            assertThat(get(page, "none").body())
                    .contains("216 finished trips", "&lt;b&gt;Quarry", "title=\"congestion: ")
                    .doesNotContain("<b>Quarry", "id=\"x");
            assertThat(get(dashboard + "api/types?type=traffic-lookup", token).body())
                    .contains("\"rate\":80,\"ratePeriodMillis\":1000,");
            assertThat(get(dashboard + "api/types?type=route-refresh", token).body())
                    .contains("\"schedules\":6,", "\"rate\":20,\"ratePeriodMillis\":1000,");

            List<ProcessHandle> children =
                    ProcessHandle.of(run.pid()).orElseThrow().children().toList();
            run.terminate();
            run.awaitExit();
            assertThat(children)
                    .as("Redis, its tether and two workers")
                    .hasSize(4)
                    .noneMatch(ProcessHandle::isAlive);
        }
    }

    private static ChildJvm start(Path data, Path out, String... flags) {
        Stream<String> common = Stream.of("--data=" + data, "--zone=UTC", "--out=" + out, "--seconds=4");
        return ChildJvm.start(
                Main.class, Stream.concat(common, Stream.of(flags)).toArray(String[]::new));
    }

    private static HttpResponse<String> get(String address, String token) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .header("Accept", "text/html, */*;q=0.8")
                .header("Authorization", "Bearer " + token)
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static String lastWord(String line) {
        return line.substring(line.lastIndexOf(' ') + 1);
    }
}
