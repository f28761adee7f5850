package io.duetime.benchmarks.report;

import java.util.Arrays;
import org.HdrHistogram.Histogram;

/** How late tasks started, in milliseconds, and how many started before their time. */
public record Lateness(double p50, double p99, double max, long early) {
    /** The first tenth meets a worker that is still starting. It counts only towards {@link #early}. */
    public static Lateness ofMicros(long[] micros) {
        Histogram histogram = new Histogram(3);
        Arrays.stream(micros, micros.length / 10, micros.length)
                .forEach(value -> histogram.recordValue(Math.max(0, value)));
        return new Lateness(
                histogram.getValueAtPercentile(50) / 1000.0,
                histogram.getValueAtPercentile(99) / 1000.0,
                histogram.getMaxValue() / 1000.0,
                Arrays.stream(micros).filter(value -> value < 0).count());
    }
}
