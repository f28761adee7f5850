package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Drain and lateness on servers that hold no other tasks, many, and ten times as many. */
final class BacklogScenarios {
    static final String NAME = "backlog";
    static final int SLOWEST_MILLIS = 20;
    private static final int FILL_STEP = 1_000_000;

    private final Sizes sizes;
    private final Row drain;
    private final Row drainCpu = Row.cost("Redis CPU per drained task, µs");
    private final Row heap = Row.cost("live heap after the drain, MB");
    private final LatenessRows lateness = LatenessRows.under("at 200/s");
    private final Row slowestAtWork = Row.cost("slowest script in drain and lateness, ms");
    private final Row fillRate = Row.rate("storing the backlog, tasks/s");
    private final Row bytes = Row.cost("Redis bytes per waiting task");
    private final Row slowestInFill = Row.cost("slowest script while storing, ms");

    BacklogScenarios(Sizes sizes) {
        this.sizes = sizes;
        drain = Row.rate("drain " + Numbers.count(overdue()) + " overdue, tasks/s");
    }

    static String column(int backlog) {
        return Numbers.count(backlog) + " waiting";
    }

    List<Integer> backlogs() {
        return List.of(0, sizes.backlog() / 10, sizes.backlog());
    }

    Results newResults() {
        List<Scenario> all =
                Stream.concat(perRound().stream(), Stream.of(fill(0))).toList();
        return new Results(
                Scenario.rowsOf(all),
                backlogs().stream().map(BacklogScenarios::column).toList());
    }

    Scenario fill(int backlog) {
        return new Scenario("fill", List.of(fillRate, bytes, slowestInFill), (trial, values) -> {
            double before = trial.redis().dataBytes();
            long nanos = 0;
            double slowest = 0;
            for (int stored = 0; stored < backlog; stored += FILL_STEP) {
                nanos += trial.parkInBulk(Math.min(FILL_STEP, backlog - stored)).nanos();
                slowest = Math.max(slowest, trial.slowestMillis());
            }
            values.put(fillRate, backlog * 1e9 / nanos);
            values.put(bytes, (trial.redis().dataBytes() - before) / backlog);
            values.put(slowestInFill, slowest);
        });
    }

    List<Scenario> perRound() {
        return List.of(
                new Scenario("drain", List.of(drain, drainCpu, heap), (trial, values) -> {
                    Trial.Timed drained = trial.drain(overdue(), false);
                    values.put(drain, drained.perSecond());
                    values.put(drainCpu, drained.redisMicrosPerTask());
                    values.put(heap, trial.liveHeapMegabytes());
                }),
                new Scenario("lateness", lateness.and(slowestAtWork), (trial, values) -> {
                    lateness.put(trial.lateness(200, sizes.paceMillis()), values);
                    values.put(slowestAtWork, trial.slowestMillis());
                }));
    }

    List<Target> targets() {
        List<String> empty = List.of(column(0));
        List<Target> targets = new ArrayList<>();
        for (int backlog : backlogs()) {
            String column = column(backlog);
            if (backlog > 0) {
                targets.add(new Target(column + ": at least 70% of the rate", drain, column, empty, 0.7));
                targets.add(new Target(column + ": at most doubled", lateness.p99(), column, empty, 2));
                targets.add(new Target(column + ": at most 20", slowestInFill, column, List.of(), SLOWEST_MILLIS));
            }
            targets.add(new Target(column + ": at most 20", slowestAtWork, column, List.of(), SLOWEST_MILLIS));
            targets.add(new Target(column + ": none", lateness.early(), column, List.of(), 0));
        }
        List<Row> order = List.of(drain, lateness.p99(), lateness.early(), slowestAtWork, slowestInFill);
        targets.sort(Comparator.comparingInt(target -> order.indexOf(target.row())));
        return targets;
    }

    List<Row> charted() {
        return List.of(drain, lateness.p99(), heap, slowestAtWork);
    }

    private int overdue() {
        return sizes.overdue() / 2;
    }
}
