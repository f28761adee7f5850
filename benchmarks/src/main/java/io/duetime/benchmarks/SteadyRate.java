package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Row;
import java.util.function.IntToDoubleFunction;

/** Searches for the highest rate of scheduling and running together at which tasks are still on time. */
final class SteadyRate {
    static final int BOUND_MILLIS = 50;
    static final Row ROW = Row.rate("steady traffic with p99 lateness under " + BOUND_MILLIS + " ms, tasks/s");

    private static final int FIRST_RATE = 1000;
    private static final int LAST_RATE = 128_000;
    private static final int REFINEMENTS = 3;

    /** A system that polls may miss the bound at a low rate and meet it at a higher one. One this late is overloaded. */
    private static final int OVERLOADED_MILLIS = 400;

    private SteadyRate() {}

    /**
     * Doubles the rate until the system is overloaded, and then narrows the step above the best rate to 9%. Returns 0
     * if no rate met the bound.
     *
     * @param p99AtRate measures the lateness, in milliseconds
     */
    static int highest(IntToDoubleFunction p99AtRate) {
        int best = 0;
        double p99 = 0;
        for (int rate = FIRST_RATE; rate <= LAST_RATE && p99 < OVERLOADED_MILLIS; rate *= 2) {
            p99 = p99AtRate.applyAsDouble(rate);
            best = p99 < BOUND_MILLIS ? rate : best;
        }
        double step = 2;
        for (int i = 0; i < REFINEMENTS && best > 0; i++) {
            step = Math.sqrt(step);
            int rate = (int) (best * step);
            best = p99AtRate.applyAsDouble(rate) < BOUND_MILLIS ? rate : best;
        }
        return best;
    }
}
