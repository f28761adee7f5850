package io.duetime.dashboard.internal;

import java.time.Duration;

/** What the Spring properties and the command line both set. */
public record Settings(boolean readOnly, boolean hidePayloads, Duration sampleInterval) {
    public static final int DEFAULT_SAMPLE_SECONDS = 5;

    public Settings {
        if (sampleInterval.compareTo(Duration.ofSeconds(1)) < 0 || sampleInterval.compareTo(Duration.ofHours(1)) > 0) {
            throw new IllegalArgumentException(
                    "the dashboard's sample-interval must be from 1 s to 1 h, but is " + sampleInterval);
        }
    }
}
