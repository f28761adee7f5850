package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Row;
import java.util.List;
import java.util.Map;

/** A measurement, by the name that {@code --rows} takes, and the rows that it fills. */
record Scenario(String name, List<Row> rows, Conditions conditions, Body body) {
    Scenario(String name, List<Row> rows, Body body) {
        this(name, rows, 1, body);
    }

    Scenario(String name, List<Row> rows, int workers, Body body) {
        this(name, rows, Conditions.onLoopback(workers), body);
    }

    /** Measures, and puts each value as soon as it has it. */
    interface Body {
        void run(Trial trial, Map<Row, Double> values) throws Exception;
    }

    static List<Row> rowsOf(List<Scenario> scenarios) {
        return scenarios.stream().flatMap(scenario -> scenario.rows().stream()).toList();
    }
}
