package io.duetime.faults.run;

import io.duetime.faults.run.Violation.Kind;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The storms' figures as a Markdown table, with a column for each set-up and one for all. It keeps no journals. */
final class StormTable {
    /** A figure of one storm, and how those of several combine. */
    private record Row(String label, ToDoubleFunction<Result> figure, DoubleBinaryOperator combine, String format) {}

    private static final List<Row> ROWS = List.of(
            sum("Confirmed tasks", result -> result.figures().confirmedTasks()),
            sum("… with priorities or in groups", StormTable::tasksWithFeatures),
            sum("Runs on release 0.1.0", result -> result.figures().runsOnTheRelease()),
            sum("Batches", result -> journals(result).flows().batches().size()),
            sum(
                    "Members, shards, final steps and follow-ups, with history",
                    result -> journals(result).flows().tasks().count()),
            sum(
                    "Committed changes through the outbox",
                    result -> journals(result).outboxVerdicts().stream()
                            .mapToInt(Event.OutboxVerdict::committedChanges)
                            .sum()),
            sum("Faults", result -> journals(result).faults().size()),
            violations("Confirmed tasks lost", Kind.LOST),
            violations("Started early", Kind.EARLY, Kind.EARLY_STEP),
            violations("Out of order", Kind.OUT_OF_ORDER, Kind.ORDERED_RUNS_AT_ONCE),
            violations("Over a group's limit", Kind.GROUP_CONCURRENCY_EXCEEDED, Kind.GROUP_RATE_EXCEEDED),
            violations("Left over in Redis", Kind.LEFT_OVER),
            violations("Breaches of the outbox's rules", Kind.OUTBOX),
            sum("Repeats", result -> result.figures().repeats()),
            violations("Repeats that no fault explains", Kind.UNEXPLAINED_REPEAT),
            violations("Violations of any kind", Kind.values()),
            most("Growth of a heap, at most", "%+.1f%%", result -> growth(result, Event.Heap.class)),
            most("Growth of Redis's memory", "%+.1f%%", result -> growth(result, Event.RedisMemory.class)),
            most(
                    "Recent runs beside that, on all servers",
                    "%,.0f KB",
                    result -> journals(result)
                                    .memory(Event.RedisMemory.class)
                                    .get(0)
                                    .recentRuns()
                            / 1e3),
            most(
                    "Latest restart of a killed worker's task",
                    "%.2f s",
                    result -> longest(result.figures().restartsAfter(FaultKind.KILL_WORKER))),
            most(
                    "Longest wait of a task that fell due while a server was killed",
                    "%.2f s",
                    result -> longest(Stream.of(FaultKind.KILL_SERVER, FaultKind.KILL_MASTER)
                            .filter(result.plan().kinds()::contains)
                            .map(result.figures()::longestWaitDuring)
                            .toList())),
            new Row("Duration", result -> result.runTime().toSeconds() / 60.0, Double::sum, "%.1f min"));

    private final Map<Setup, List<Double>> columns = new EnumMap<>(Setup.class);
    private String conditions = "No storm came to its end.";

    /** Its column shows dashes until it has a result, and so does the column for all. */
    void expect(Setup setup) {
        columns.put(setup, Collections.nCopies(ROWS.size(), Double.NaN));
    }

    void add(Result result) {
        columns.put(
                result.plan().setup(),
                ROWS.stream().map(row -> row.figure().applyAsDouble(result)).toList());
        conditions = String.format(
                Locale.ROOT,
                "%s, %d cores, seed %d, a lease of %s.",
                journals(result).serverVersion(),
                Runtime.getRuntime().availableProcessors(),
                result.plan().seed(),
                Report.seconds(result.plan().timing().lease()));
    }

    String markdown() {
        StringBuilder text = new StringBuilder(conditions + "\n\n");
        text.append(line("", columns.keySet().stream().map(Setup::heading), "All"));
        text.append("|---".repeat(columns.size() + 2)).append("|\n");
        for (int i = 0; i < ROWS.size(); i++) {
            Row row = ROWS.get(i);
            int at = i;
            List<Double> figures =
                    columns.values().stream().map(column -> column.get(at)).toList();
            double all = figures.stream().reduce(row.combine()::applyAsDouble).orElse(Double.NaN);
            text.append(line(row.label(), figures.stream().map(figure -> cell(row, figure)), cell(row, all)));
        }
        return text.toString();
    }

    private static String line(String label, Stream<String> cells, String all) {
        return cells.collect(Collectors.joining(" | ", "| " + label + " | ", " | " + all + " |\n"));
    }

    private static String cell(Row row, double figure) {
        return Double.isNaN(figure) ? "-" : String.format(Locale.ROOT, row.format(), figure);
    }

    private static Row sum(String label, ToDoubleFunction<Result> figure) {
        return new Row(label, figure, Double::sum, "%,.0f");
    }

    private static Row most(String label, String format, ToDoubleFunction<Result> figure) {
        return new Row(label, figure, Math::max, format);
    }

    private static Row violations(String label, Kind... kinds) {
        return sum(label, result -> result.count(kinds));
    }

    private static Journals journals(Result result) {
        return result.figures().journals();
    }

    private static double tasksWithFeatures(Result result) {
        return Stream.of(JobType.PRIORITISED, JobType.FAIR, JobType.ORDERED)
                .mapToDouble(result.figures()::confirmedTasksOf)
                .sum();
    }

    private static double growth(Result result, Class<? extends Event.Memory> kind) {
        return journals(result).memory(kind).stream()
                .mapToDouble(Event.Memory::growthPercent)
                .max()
                .orElse(Double.NaN);
    }

    private static double longest(List<Duration> durations) {
        return durations.stream()
                .mapToDouble(duration -> duration.toMillis() / 1e3)
                .max()
                .orElse(Double.NaN);
    }
}
