package io.duetime.routedelay;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.routedelay.simulation.SimulatedFleet;
import io.duetime.testsupport.ChildJvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example as {@code ./run} does, with real worker JVMs. */
class ReplayTest {
    private static final String HOSTILE_ROUTE = "=<b>Quarry</b>";

    @TempDir
    Path folder;

    @Test
    void aKilledWorkerChangesNoResult() throws Exception {
        Path data = folder.resolve("my data");
        new SimulatedFleet(1).write(data);
        Path positions = data.resolve("positions.csv");
        Files.writeString(positions, Files.readString(positions).replace(",Quarry,", "," + HOSTILE_ROUTE + ","));

        replayWithKill(data, folder.resolve("killed"));
        replayCalmlyAndServePages(data, folder.resolve("calm"));

        Path trips = folder.resolve("killed/trips.csv");
        assertThat(trips).hasSameBinaryContentAs(folder.resolve("calm/trips.csv"));
        assertThat(Files.readAllLines(trips))
                .hasSize(1 + 216)
                .anyMatch(row -> row.matches("Bridge,Bridge-20,truck-56,4[45]\\d,\\d,0,0,0,0,4[45]\\d,\\d,0"))
                .anyMatch(row -> row.startsWith("'" + HOSTILE_ROUTE));
    }

    private static void replayWithKill(Path data, Path out) {
        try (ChildJvm run = start(data, out, "--exit")) {
            run.awaitLine("with SIGKILL");
            assertThat(run.awaitExit()).as("%s", run.lines()).isZero();

            assertThat(run.lines())
                    .as("all completed, at least one re-run, none lost")
                    .anyMatch(line -> line.matches("cause-division +(\\d+) +\\1 +[1-9]\\d* +0"))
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
                    .doesNotContain("<b>Quarry");
            assertThat(get(dashboard + "api/types", token).body()).contains("cause-division");

            List<ProcessHandle> children =
                    ProcessHandle.of(run.pid()).orElseThrow().children().toList();
            run.terminate();
            run.awaitExit();
            assertThat(children).as("Redis and two workers").hasSize(3).noneMatch(ProcessHandle::isAlive);
        }
    }

    private static ChildJvm start(Path data, Path out, String flag) {
        return ChildJvm.start(
                Main.class,
                "--data",
                data.toString(),
                "--zone",
                "UTC",
                "--out",
                out.toString(),
                "--seconds",
                "4",
                flag);
    }

    private static HttpResponse<String> get(String address, String token) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address))
                .header("Authorization", "Bearer " + token)
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static String lastWord(String line) {
        return line.substring(line.lastIndexOf(' ') + 1);
    }
}
