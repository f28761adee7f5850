package io.duetime.routedelay;

import io.duetime.routedelay.analysis.Threshold;
import io.duetime.routedelay.simulation.SimulatedFleet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "./run",
        sortOptions = false,
        sortSynopsis = false,
        description =
                "Replays a fleet's day through Duetime on two worker JVMs, kills one of them midway, and splits each trip's delay by cause.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:nothing was lost, and each trip's causes sum to its delay",
            "1:the replay failed",
            "2:bad options or input"
        })
final class Options {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description =
                    "A folder with positions.csv, stop_times.csv and stops.csv. Default: a simulated truck fleet.")
    @Nullable
    Path data;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The timetable's time zone, such as America/Chicago. Needed with --data.")
    @Nullable
    String zone;

    @Option(names = "--out", paramLabel = "DIR", description = "Write trips.csv and skipped.csv there.")
    @Nullable
    Path out;

    @Option(names = "--exit", description = "End after the replay, and serve no pages.")
    boolean exit;

    @Option(
            names = "--redis",
            paramLabel = "URL",
            description = "Use this server, such as redis://127.0.0.1:6379, and start none.")
    @Nullable
    String redis;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "Serve the pages on this loopback port. Default: a free one.")
    int port;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long the recorded day takes. Default: ${DEFAULT-VALUE}.")
    int seconds = 30;

    @Option(names = "--no-kill", description = "Let both workers live.")
    boolean noKill;

    @Option(
            names = "--threshold",
            paramLabel = "NAME=N",
            description = "Change a threshold of the method, as in min_stop_s=180. See examples/route-delay/README.md.")
    Map<Threshold, Integer> thresholds = new EnumMap<>(Threshold.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Throws {@link IllegalArgumentException} for what the types alone do not rule out. */
    void check() {
        require(
                data == null || zone != null,
                "--data needs --zone, the time zone of the timetable, such as America/Chicago");
        require(data != null || zone == null, "--zone needs --data");
        require(out == null || !Files.isRegularFile(out), "--out " + out + " is a file, and must be a folder");
        require(port >= 0 && port <= 65_535, "--port must be from 0 to 65535, not " + port);
        require(seconds > 0, "--seconds must be positive, not " + seconds);
        thresholds.forEach(
                (name, value) -> require(value > 0, "--threshold " + name + " must be positive, not " + value));
        zoneId();
        if (!exit) {
            Addresses.requireFree(port);
        }
        if (redis != null) {
            Addresses.requireRedis(redis);
        }
    }

    ZoneId zoneId() {
        if (zone == null) {
            return SimulatedFleet.ZONE;
        }
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(zone::equalsIgnoreCase)
                    .findAny()
                    .orElse(zone));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("--zone " + zone + " is not a time zone such as America/Chicago", e);
        }
    }

    private static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
