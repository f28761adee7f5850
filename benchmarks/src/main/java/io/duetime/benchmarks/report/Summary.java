package io.duetime.benchmarks.report;

import java.util.List;

/** The median and range of one cell's rounds. */
record Summary(double median, double min, double max) {
    static Summary of(List<Double> samples) {
        double[] sorted =
                samples.stream().mapToDouble(Double::doubleValue).sorted().toArray();
        int count = sorted.length;
        return new Summary((sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[0], sorted[count - 1]);
    }

    String text() {
        String low = Numbers.text(min);
        String high = Numbers.text(max);
        return low.equals(high) ? low : Numbers.text(median) + " (" + low + " to " + high + ")";
    }
}
