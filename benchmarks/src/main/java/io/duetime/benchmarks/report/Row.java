package io.duetime.benchmarks.report;

/** A measured quantity. Its label ends with its unit. */
public record Row(String label, boolean higherIsBetter) {
    public static Row rate(String label) {
        return new Row(label, true);
    }

    public static Row cost(String label) {
        return new Row(label, false);
    }
}
