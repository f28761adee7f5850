package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Tables;
import io.duetime.benchmarks.report.Target;
import io.duetime.benchmarks.systems.HistorySubject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What history costs, and what it still shows after many tasks. */
final class HistoryPart {
    static final List<String> ROWS = List.of("history-drain", "history-lookup");

    private static final int HEAP_MEGABYTES = 1024;
    private static final String OFF = "history off";
    private static final String ON = "history on";
    private static final String AT_CAP = "on, at its byte cap";

    /** Less than a task's history takes, so that a cap of this much per task is reached before the drain begins. */
    private static final int CAP_BYTES_PER_TASK = 100;

    private static final long SMALLEST_CAP = 128 << 10;

    private final Row drain = Row.rate("drain, tasks/s");
    private final Row drainCpu = Row.cost("Redis CPU per drained task, µs");
    private final Row slowest = Row.cost("slowest script, ms");
    private final Row bytes = Row.cost("Redis bytes per finished task");
    private final Row countedBytes = Row.cost("bytes that the cap counts per task");
    private final Row lookUp = Row.cost("search for the first task's whole timeline, ms");

    private final Plan plan;
    private final Runner runner;
    private final StringBuilder markdown = new StringBuilder();
    private boolean failed;

    private HistoryPart(Plan plan) {
        this.plan = plan;
        this.runner = new Runner(plan.profiling());
    }

    static Report run(Plan plan) throws IOException {
        return new HistoryPart(plan).run();
    }

    private Report run() throws IOException {
        Sizes sizes = plan.sizes();
        markdown.append(Setting.describe(List.of(Contender.DUETIME), sizes.rounds()));
        List<String> command = Programs.java(".", HistorySubject.class.getName(), HEAP_MEGABYTES);
        try (SubjectProcess process = new SubjectProcess(Contender.DUETIME, command, "history")) {
            runner.warmUp(process, drains(sizes.forWarmUp().overdue()), sizes.warmUpMillis());
            if (plan.wants("history-drain")) {
                measure(process, drains(sizes.overdue()), sizes.rounds(), drainTargets());
            }
            if (plan.wants("history-lookup")) {
                Scenario many = lookUpAfter(sizes.backlog() / 10);
                Target inTime = new Target("at the default caps: under 1,000", lookUp, many.name(), List.of(), 1000);
                measure(process, List.of(many), 1, List.of(inTime));
            }
        }
        return new Report("history", markdown.toString(), null, failed);
    }

    private List<Scenario> drains(int count) {
        long cap = Math.max(SMALLEST_CAP, (long) count * CAP_BYTES_PER_TASK);
        return List.of(
                drain(OFF, count, null), drain(ON, count, Map.of()), drain(AT_CAP, count, Map.of("maxBytes", cap)));
    }

    private List<Target> drainTargets() {
        return Stream.of(ON, AT_CAP)
                .flatMap(column -> Stream.of(
                        new Target(column + ": at least 60% of the rate without", drain, column, List.of(OFF), 0.6),
                        new Target(
                                column + ": at most 20", slowest, column, List.of(), BacklogScenarios.SLOWEST_MILLIS)))
                .toList();
    }

    private Scenario drain(String column, int count, @Nullable Map<String, Object> caps) {
        return new Scenario(column, List.of(drain, drainCpu, slowest), (trial, values) -> {
            if (caps != null) {
                trial.ask("keep", caps);
            }
            Trial.Timed drained = trial.drain(count, false);
            values.put(drain, drained.perSecond());
            values.put(drainCpu, drained.redisMicrosPerTask());
            values.put(slowest, trial.slowestMillis());
        });
    }

    private Scenario lookUpAfter(int count) {
        String column = Numbers.count(count) + " tasks later";
        return new Scenario(column, List.of(bytes, countedBytes, lookUp), (trial, values) -> {
            trial.ask("keep", Map.of());
            double before = trial.redis().dataBytes();
            int all = count + 1;
            trial.drain(all, false);
            values.put(countedBytes, trial.ask("finish", Map.of()).path("bytes").asDouble() / all);
            values.put(bytes, (trial.redis().dataBytes() - before) / all);
            values.put(
                    lookUp,
                    trial.ask("lookUp", Map.of("index", 0)).path("nanos").asDouble() / 1e6);
        });
    }

    private void measure(SubjectProcess process, List<Scenario> columns, int rounds, List<Target> targets) {
        Results results = new Results(
                Scenario.rowsOf(columns), columns.stream().map(Scenario::name).toList());
        for (int round = 1; round <= rounds; round++) {
            for (Scenario scenario : columns) {
                runner.measure(scenario, process, null, results, scenario.name(), round);
            }
        }
        markdown.append(Tables.figures(results)).append(Tables.verdicts(results, targets));
        failed |= !results.failures().isEmpty();
    }
}
