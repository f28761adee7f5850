package io.duetime.routedelay.analysis;

import java.util.Map;

/** The value of each {@link Threshold}. */
public record Thresholds(Map<Threshold, Integer> changed) {
    public static final Thresholds DEFAULTS = new Thresholds(Map.of());

    public int get(Threshold threshold) {
        return changed.getOrDefault(threshold, threshold.byDefault);
    }
}
