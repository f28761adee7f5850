package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Tables;
import io.duetime.benchmarks.report.Target;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** duetime-server, beside a bare HTTP server and client with the same bodies, and beside the Java API. */
final class ServerPart {
    static final List<String> ROWS = List.of("http-schedule", "http-drain", "http-lateness");

    private static final int HEAP_MEGABYTES = 1024;
    private static final int CONNECTIONS = 64;

    /** Beside 64 busy threads the JIT compiler gets little of the CPU, so both HTTP columns warm up for longer. */
    private static final int HTTP_WARM_UPS = 4;

    private static final String JAVA = "Java API";
    private static final String BARE = "bare HTTP";
    private static final String SERVER = "duetime-server";
    private static final Row SCHEDULING = Row.rate("schedule from 64 connections or threads, tasks/s");
    private static final Row DELIVERY = Row.rate("deliver to a no-op receiver or handler, tasks/s");
    private static final Map<Row, Row> SHARES = Map.of(
            SCHEDULING, Row.rate("scheduling, % of the Java API"), DELIVERY, Row.rate("delivery, % of the Java API"));
    private static final LatenessRows LATENESS = LatenessRows.under("at 200/s");

    private final Plan plan;
    private final Runner runner;
    /** Of the current round, in which the Java API goes first. */
    private final Map<Row, Double> javaRates = new HashMap<>();

    private ServerPart(Plan plan) {
        this.plan = plan;
        this.runner = new Runner(plan.profiling());
    }

    static Report run(Plan plan) throws IOException {
        String setting =
                Setting.describe(List.of(Contender.DUETIME), plan.sizes().rounds());
        Results results = new ServerPart(plan).measure();
        List<Target> targets = List.of(
                new Target("at least half of bare HTTP", SCHEDULING, SERVER, List.of(BARE), 0.5),
                new Target("at least half of bare HTTP", DELIVERY, SERVER, List.of(BARE), 0.5),
                new Target("at most 10", LATENESS.p99(), SERVER, List.of(), 10),
                LATENESS.neverEarly(SERVER));
        return new Report(
                "server",
                setting + Tables.figures(results) + Tables.verdicts(results, targets),
                null,
                !results.failures().isEmpty());
    }

    private Results measure() throws IOException {
        Results results = new Results(Scenario.rowsOf(scenarios(SERVER, plan.sizes())), List.of(SERVER, BARE, JAVA));
        Map<String, SubjectProcess> columns = new LinkedHashMap<>();
        try {
            columns.put(JAVA, plan.process(Contender.DUETIME, HEAP_MEGABYTES, "server-java"));
            columns.put(BARE, process("BareSubject", "server-bare"));
            columns.put(SERVER, process("ServerSubject", "server"));
            columns.forEach((column, process) -> runner.warmUp(
                    process,
                    scenarios(column, plan.sizes().forWarmUp()),
                    (column.equals(JAVA) ? 1 : HTTP_WARM_UPS) * plan.sizes().warmUpMillis()));
            for (int round = 1; round <= plan.sizes().rounds(); round++) {
                javaRates.clear();
                for (Map.Entry<String, SubjectProcess> column : columns.entrySet()) {
                    for (Scenario scenario : scenarios(column.getKey(), plan.sizes())) {
                        runner.measure(scenario, column.getValue(), null, results, column.getKey(), round);
                    }
                }
            }
        } finally {
            columns.values().forEach(SubjectProcess::close);
        }
        return results;
    }

    private static SubjectProcess process(String mainClass, String logName) throws IOException {
        return new SubjectProcess(
                Contender.DUETIME,
                Programs.java("server", "io.duetime.benchmarks.server." + mainClass, HEAP_MEGABYTES),
                logName);
    }

    private List<Scenario> scenarios(String column, Sizes sizes) {
        Scenario schedule = rate(
                "http-schedule", SCHEDULING, column, trial -> trial.parkOneByOne(CONNECTIONS, 2 * sizes.burstMillis()));
        Scenario drain = rate("http-drain", DELIVERY, column, trial -> trial.drain(sizes.stock(), false));
        Scenario lateness = new Scenario(
                "http-lateness",
                LATENESS.and(),
                (trial, values) -> LATENESS.put(trial.lateness(200, sizes.paceMillis()), values));
        return plan.chosen(column.equals(BARE) ? List.of(schedule, drain) : List.of(schedule, drain, lateness));
    }

    private interface TimedStep {
        Trial.Timed run(Trial trial) throws IOException, InterruptedException;
    }

    private Scenario rate(String name, Row row, String column, TimedStep step) {
        Row share = Objects.requireNonNull(SHARES.get(row));
        return new Scenario(name, List.of(row, share), (trial, values) -> {
            double rate = step.run(trial).perSecond();
            values.put(row, rate);
            if (column.equals(JAVA)) {
                javaRates.put(row, rate);
            } else if (javaRates.containsKey(row)) {
                values.put(share, 100 * rate / javaRates.get(row));
            }
        });
    }
}
