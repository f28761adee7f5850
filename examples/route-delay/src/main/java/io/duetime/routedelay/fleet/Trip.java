package io.duetime.routedelay.fleet;

import java.util.List;

/** A trip with its fixes, in order of time. */
public record Trip(TripId id, Plan plan, List<Fix> fixes) {
    /** Returns the trip as it was known at a time. */
    public Trip asOf(long time) {
        return new Trip(
                id, plan, fixes.stream().takeWhile(fix -> fix.time() <= time).toList());
    }

    public long firstSeen() {
        return fixes.get(0).time();
    }

    public long lastSeen() {
        return fixes.get(fixes.size() - 1).time();
    }
}
