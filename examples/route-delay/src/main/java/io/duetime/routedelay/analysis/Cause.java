package io.duetime.routedelay.analysis;

import java.util.Locale;

/** Why a trip's lateness changed. */
public enum Cause {
    LATE_START,
    OFF_ROUTE,
    NO_DATA,
    LONG_DWELL,
    UNPLANNED_STOP,
    CONGESTION,
    SLOW_RUNNING,
    /** Time made up: the only negative cause. */
    RECOVERED;

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String label() {
        return key().replace('_', ' ');
    }
}
