package io.duetime.routedelay.analysis;

import java.util.Locale;

/** The method's settings, with defaults that suit city buses. */
public enum Threshold {
    MAX_SPEED_KMH(108),
    OFF_ROUTE_M(200),
    TERMINAL_M(150),
    START_S(300),
    MAX_GAP_S(300),
    STANDING_STEP_M(50),
    STANDING_KMH(5),
    MIN_STOP_S(110),
    AT_STOP_M(50),
    TRAFFIC_WINDOW_S(1800),
    MAX_SILENCE_S(1800);

    final int byDefault;

    Threshold(int byDefault) {
        this.byDefault = byDefault;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
