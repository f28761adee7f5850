package io.duetime.benchmarks.report;

import java.util.List;
import java.util.Optional;

/**
 * A bound on one cell: on the ratio of its median to the best median among its rivals or, without rivals, on the value
 * of its worst round. It is a floor if higher is better, and else a ceiling.
 */
public record Target(String wording, Row row, String column, List<String> rivals, double bound) {
    /** What was measured, and what that means for the target. */
    record Verdict(String measured, String outcome) {}

    Verdict judge(Results results) {
        if (results.hasFailed(row, column)) {
            return new Verdict("failed", "**missed**");
        }
        Optional<Summary> own = results.summary(row, column);
        Optional<String> best = results.best(row, rivals);
        if (own.isEmpty() || (!rivals.isEmpty() && best.isEmpty())) {
            return new Verdict("", "not judged");
        }
        if (best.isEmpty()) {
            double worst = row.higherIsBetter() ? own.get().min() : own.get().max();
            return new Verdict(Numbers.text(worst), isMetBy(worst) ? "holds" : "**missed**");
        }
        double ratio = own.get().median() / results.median(row, best.get());
        List<String> absent = rivals.stream()
                .filter(rival -> results.hasFailed(row, rival)
                        || results.summary(row, rival).isEmpty())
                .toList();
        String holds = absent.isEmpty() ? "holds" : "not judged without " + String.join(", ", absent);
        return new Verdict(Numbers.text(ratio) + "× " + best.get(), isMetBy(ratio) ? holds : "**missed**");
    }

    private boolean isMetBy(double value) {
        return row.higherIsBetter() ? value >= bound : value <= bound;
    }
}
