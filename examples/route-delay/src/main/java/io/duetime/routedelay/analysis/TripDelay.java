package io.duetime.routedelay.analysis;

import io.duetime.routedelay.fleet.TripId;
import java.util.Map;

/** A trip's lateness at its last fix, and the seconds booked to each cause. */
public record TripDelay(TripId id, long delay, Map<Cause, Long> causes) {
    public long seconds(Cause cause) {
        return causes.getOrDefault(cause, 0L);
    }

    public boolean addsUp() {
        return causes.values().stream().mapToLong(Long::longValue).sum() == delay;
    }
}
