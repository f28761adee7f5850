package io.duetime.benchmarks.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Samples and failures by row and column. A column is a system or a backlog. */
public final class Results {
    private final List<Row> rows;
    private final List<String> columns;
    private final Map<Cell, List<Double>> samples = new HashMap<>();
    private final Set<Cell> failedCells = new HashSet<>();
    private final Set<String> failures = new LinkedHashSet<>();

    private record Cell(Row row, String column) {}

    public Results(List<Row> rows, List<String> columns) {
        this.rows = rows.stream().distinct().toList();
        this.columns = List.copyOf(columns);
    }

    public void add(Row row, String column, double value) {
        samples.computeIfAbsent(new Cell(row, column), cell -> new ArrayList<>())
                .add(value);
    }

    /** Notes that a round gave no value for these rows. Their other rounds are kept. */
    public void fail(Collection<Row> failed, String column, String message) {
        failed.forEach(row -> failedCells.add(new Cell(row, column)));
        failures.add(message);
    }

    public List<String> failures() {
        return List.copyOf(failures);
    }

    List<Row> rows() {
        return rows;
    }

    List<String> columns() {
        return columns;
    }

    boolean hasFailed(Row row, String column) {
        return failedCells.contains(new Cell(row, column));
    }

    Optional<Summary> summary(Row row, String column) {
        return Optional.ofNullable(samples.get(new Cell(row, column))).map(Summary::of);
    }

    /** Returns the candidate with the best median. */
    Optional<String> best(Row row, List<String> candidates) {
        Comparator<String> rising = Comparator.comparingDouble(column -> median(row, column));
        return candidates.stream()
                .filter(column -> summary(row, column).isPresent())
                .max(row.higherIsBetter() ? rising : rising.reversed());
    }

    double median(Row row, String column) {
        return summary(row, column).orElseThrow().median();
    }
}
