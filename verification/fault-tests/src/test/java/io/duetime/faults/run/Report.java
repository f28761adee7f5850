package io.duetime.faults.run;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A run's result as text. */
final class Report {
    private static final String FAULT_ROW = "  %-20s %6s %9s %14s %9s %16s";
    private static final String TYPE_ROW = "  %-20s %9s %9s";

    private final StringBuilder text = new StringBuilder();

    private Report() {}

    static String of(Plan plan, Figures figures, List<Violation> violations, Duration runTime) {
        Report report = new Report();
        report.line(
                "%s; %s; %d cores; seed %d; lease %s; %d s",
                plan.setup().description(),
                figures.journals().serverVersion(),
                Runtime.getRuntime().availableProcessors(),
                plan.seed(),
                seconds(plan.timing().lease()),
                runTime.toSeconds());
        report.addCounts(figures);
        report.addTypes(figures);
        report.addFlows(figures.journals().flows());
        report.line("Violations");
        for (Violation.Kind kind : Violation.Kind.values()) {
            if (kind.isOnlyOfStorms() && !plan.isStorm()) {
                continue;
            }
            report.count(
                    kind.label(),
                    violations.stream()
                            .filter(violation -> violation.kind() == kind)
                            .count());
        }
        figures.journals().memory(Event.Memory.class).forEach(memory -> report.line("%s", memory));
        report.addFaults(plan, figures);
        report.line(
                "Shares of a backlog of %,d: %s",
                plan.load().backlog(),
                figures.backlogShares().stream()
                        .map(share -> String.format(Locale.ROOT, "%.1f%%", share))
                        .collect(Collectors.joining(", ")));
        return report.text.toString();
    }

    private void addCounts(Figures figures) {
        line("Answers to producers");
        figures.answers().forEach((answer, count) -> count(words(answer), count));
        line("Confirmed tasks: %,d", figures.confirmedTasks());
        figures.fates().forEach((fate, count) -> count(words(fate), count));
        line("Planned retries: %,d", figures.retries());
        line("Repeats: %,d", figures.repeats());
    }

    private void addTypes(Figures figures) {
        line("Types");
        line(TYPE_ROW, "type", "confirmed", "repeats");
        for (JobType type : JobType.values()) {
            line(TYPE_ROW, words(type), figures.confirmedTasksOf(type), figures.repeatsOf(type));
        }
        GroupFigures ordered = GroupFigures.of(JobType.ORDERED, figures.journals());
        line("Ordered groups: %d", ordered.groups().size());
        count("most runs at once, of 1", ordered.mostRunsAtOnce());
        GroupFigures fair = GroupFigures.of(JobType.FAIR, figures.journals());
        line("Fair groups: %d", fair.groups().size());
        count("most runs at once, of " + JobType.GROUP_CONCURRENCY, fair.mostRunsAtOnce());
        count(
                "most starts in " + seconds(JobType.GROUP_RATE_WINDOW) + ", of " + JobType.GROUP_RATE,
                fair.mostStartsInAWindow());
    }

    private void addFlows(Flows flows) {
        line("Batches: %,d", flows.batches().size());
        flows.all(FlowEvent.Counts.class).stream()
                .collect(Collectors.groupingBy(FlowEvent.Counts::state, TreeMap::new, Collectors.counting()))
                .forEach((state, count) -> count(words(state), count));
        count(
                "submitted more than once",
                flows.batches().stream().filter(batch -> batch.submits() > 1).count());
        line(
                "Sharded occurrences owed: %,d",
                flows.all(FlowEvent.Occurrence.class).stream()
                        .filter(FlowEvent.Occurrence::isOwed)
                        .count());
        line("Calls of the bulk handler: %,d", flows.all(FlowEvent.Bulk.class).size());
        line("Flows");
        line(TYPE_ROW, "type", "tasks", "runs");
        for (FlowType type : FlowType.values()) {
            line(
                    TYPE_ROW,
                    words(type),
                    flows.tasksOf(type).count(),
                    flows.tasksOf(type).mapToInt(task -> task.runs().size()).sum());
        }
    }

    private void addFaults(Plan plan, Figures figures) {
        line("Faults: %d", figures.journals().faults().size());
        line(FAULT_ROW, "kind", "count", "longest", "longest wait", "repeats", "latest restart");
        for (FaultKind kind : plan.kinds()) {
            List<Duration> restarts = figures.restartsAfter(kind);
            line(
                    FAULT_ROW,
                    words(kind),
                    figures.faultsOf(kind).size(),
                    most(figures.lengthsOf(kind)),
                    seconds(figures.longestWaitDuring(kind)),
                    restarts.size(),
                    most(restarts));
        }
        line("  (wait: from a due time within the fault to the start; restart: from the fault's beginning)");
        line("  (the last three columns leave out grouped tasks)");
        if (plan.kinds().contains(FaultKind.KILL_MASTER)) {
            line("Latest restart after a replica had taken over: %s", most(figures.restartsAfterTakeover()));
        }
    }

    private void count(String label, long count) {
        line("  %-42s %,9d", label, count);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void line(String format, Object... values) {
        text.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String most(List<Duration> durations) {
        return durations.isEmpty() ? "-" : seconds(Collections.max(durations));
    }

    static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.2f s", duration.toMillis() / 1e3);
    }
}
