package io.duetime.spring.internal.monitoring;

import java.time.Duration;

final class Durations {
    private static final Duration MIN = Duration.ofMillis(100);
    private static final Duration MAX = Duration.ofDays(365);

    private Durations() {}

    /** The lower bound catches a number without its unit, which Spring reads as milliseconds. */
    static void check(String property, Duration value) {
        if (value.compareTo(MIN) < 0 || value.compareTo(MAX) > 0) {
            throw new IllegalArgumentException(
                    property + " must be between 100ms and 365d, with a unit as in 30s, but is " + value);
        }
    }
}
