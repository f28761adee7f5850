package io.duetime.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** How numbers are printed. */
public final class Numbers {
    private Numbers() {}

    /** Returns a measured value to three significant digits. */
    public static String text(double value) {
        if (!Double.isFinite(value)) {
            return "n/a";
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    /** Returns a count in full. */
    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }
}
