package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Tables;
import io.duetime.benchmarks.report.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The tables of one part, each measured and then written below the last. */
final class Sheet {
    /** A scenario as one process runs it, for one column. */
    record Entry(String column, Scenario scenario, SubjectProcess process, int rounds) {}

    private final String part;
    private final StringBuilder markdown;
    private boolean failed;

    Sheet(String part, String setting) {
        this.part = part;
        this.markdown = new StringBuilder(setting);
    }

    /** Measures the entries in rounds, every other one in reverse order, and adds their figures and verdicts. */
    void measure(Runner runner, List<Entry> entries, List<Target> targets) {
        Results results = new Results(
                Scenario.rowsOf(entries.stream().map(Entry::scenario).toList()),
                entries.stream().map(Entry::column).distinct().toList());
        List<Entry> order = new ArrayList<>(entries);
        for (int round = 1; !order.isEmpty(); round++) {
            for (Entry entry : order) {
                runner.measure(entry.scenario(), entry.process(), null, results, entry.column(), round);
            }
            int done = round;
            order.removeIf(entry -> entry.rounds() <= done);
            Collections.reverse(order);
        }
        markdown.append(Tables.figures(results)).append(Tables.verdicts(results, targets));
        failed |= !results.failures().isEmpty();
    }

    Report report() {
        return new Report(part, markdown.toString(), null, failed);
    }
}
