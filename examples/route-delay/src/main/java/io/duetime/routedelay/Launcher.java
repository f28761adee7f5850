package io.duetime.routedelay;

import io.duetime.routedelay.analysis.Thresholds;
import io.duetime.routedelay.analysis.TripDelay;
import io.duetime.routedelay.fleet.Fleet;
import io.duetime.routedelay.input.FleetReader;
import io.duetime.routedelay.report.CsvReport;
import io.duetime.routedelay.report.Outcome;
import io.duetime.routedelay.report.TextReport;
import io.duetime.routedelay.simulation.SimulatedFleet;
import io.duetime.test.redis.RedisProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/** Sets up one replay, reports it and takes it down again. */
final class Launcher {
    private static final long SEED = 1;

    private final Options options;
    private final String token = UUID.randomUUID().toString();
    private List<TripDelay> planted = List.of();

    Launcher(Options options) {
        this.options = options;
    }

    /** Returns the replay's faults. Without {@code --exit} it serves the pages until the JVM is stopped. */
    List<String> run() throws IOException, InterruptedException {
        Path data = options.data == null ? simulate() : options.data;
        Fleet fleet = FleetReader.read(data, options.zoneId());
        describe(fleet);
        if (options.out != null) {
            Files.createDirectories(options.out);
        }
        if (options.redis != null) {
            return run(fleet, data, options.redis);
        }
        try (RedisProcess redis = RedisProcess.start("--appendonly", "yes")) {
            System.out.println("Started Redis with AOF at " + redis.address() + ".");
            return run(fleet, data, redis.address());
        }
    }

    private List<String> run(Fleet fleet, Path data, String redis) throws IOException, InterruptedException {
        String namespace = "route-delay-" + UUID.randomUUID().toString().substring(0, 8);
        Settings settings = new Settings(
                data.toString(), options.zoneId().getId(), new Thresholds(options.thresholds), redis, namespace);
        System.out.println("Starting two worker JVMs on the namespace " + namespace + ".");
        try (WorkerJvms workers = new WorkerJvms(settings);
                ConfigurableApplicationContext application = RouteDelayApplication.start(settings, fleet, role())) {
            workers.awaitReady();

            printAddresses(application);
            System.out.println("\nReplaying within " + options.seconds + " s:");
            Replay replay = application.getBean(Replay.class);
            replay.start(Duration.ofSeconds(options.seconds), !options.noKill);
            Outcome outcome = replay.watch(workers, options.zoneId());
            report(outcome, fleet);
            if (!options.exit) {
                printAddresses(application);
                System.out.println("Press Ctrl-C to stop.");
                Thread.currentThread().join();
            }
            return outcome.faults();
        }
    }

    private Path simulate() throws IOException {
        SimulatedFleet fleet = new SimulatedFleet(SEED);
        planted = fleet.planted();
        Path folder = options.out == null ? scratchFolder() : options.out.resolve("simulated");
        fleet.write(folder);
        System.out.println(
                "This truck fleet is simulated, and its delays are planted. Use --data for files of your own.");
        return folder;
    }

    private Map<String, Object> role() throws IOException {
        return Map.of(
                "duetime.worker.enabled",
                false,
                "spring.main.web-application-type",
                options.exit ? "none" : "servlet",
                "server.port",
                options.port,
                "server.tomcat.basedir",
                scratchFolder().toString(),
                "duetime.dashboard.enabled",
                !options.exit,
                "duetime.dashboard.token",
                token,
                "route-delay.simulated",
                options.data == null);
    }

    private void describe(Fleet fleet) {
        System.out.println("Read " + fleet.trips().size() + " trips on "
                + fleet.routeIds().size() + " routes, with "
                + fleet.trips().stream().mapToLong(trip -> trip.fixes().size()).sum() + " fixes.");
        if (!fleet.unplanned().isEmpty() || fleet.fixesWithoutTrip() > 0) {
            System.out.println("Left out " + fleet.unplanned().size() + " trips that stop_times.csv lacks, and "
                    + fleet.fixesWithoutTrip() + " fixes with no trip_id.");
        }
        if (fleet.missesTimetable()) {
            System.err.println(
                    "warning: most trips were driven outside their planned times. Is the timetable really in "
                            + options.zoneId() + "?");
        }
    }

    private void report(Outcome outcome, Fleet fleet) throws IOException {
        TextReport.print(outcome, planted, System.out);
        if (options.out != null) {
            CsvReport.write(outcome, fleet.unplanned(), options.out);
            System.out.println(
                    "Wrote " + options.out.resolve("trips.csv") + " and " + options.out.resolve("skipped.csv") + ".");
        }
        outcome.faults().forEach(fault -> System.err.println("error: " + fault));
        if (outcome.faults().isEmpty()) {
            System.out.println("Nothing was lost, and each trip's causes sum to its delay.");
        }
    }

    private void printAddresses(ConfigurableApplicationContext application) {
        if (!options.exit) {
            String address = "http://127.0.0.1:" + application.getEnvironment().getProperty("local.server.port");
            System.out.println("\nDelay by route  " + address + "/");
            System.out.println("Dashboard       " + address + "/duetime/");
            System.out.println("Token           " + token);
        }
    }

    private static Path scratchFolder() throws IOException {
        Path folder = Files.createTempDirectory("route-delay-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(folder.toFile())));
        return folder;
    }
}
