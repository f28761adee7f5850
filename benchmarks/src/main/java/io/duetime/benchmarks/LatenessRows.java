package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Lateness;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of one measurement of lateness. */
record LatenessRows(Row p50, Row p99, Row max, Row early) {
    static LatenessRows under(String load) {
        return new LatenessRows(
                Row.cost("lateness p50 " + load + ", ms"),
                Row.cost("lateness p99 " + load + ", ms"),
                Row.cost("worst lateness " + load + ", ms"),
                Row.cost("tasks run early " + load));
    }

    List<Row> and(Row... others) {
        return Stream.concat(Stream.of(p50, p99, max, early), Stream.of(others)).toList();
    }

    void put(Lateness lateness, Map<Row, Double> values) {
        values.put(p50, lateness.p50());
        values.put(p99, lateness.p99());
        values.put(max, lateness.max());
        values.put(early, (double) lateness.early());
    }

    Target neverEarly(String column) {
        return new Target("none", early, column, List.of(), 0);
    }
}
