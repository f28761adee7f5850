package io.duetime.routedelay.analysis;

import io.duetime.routedelay.fleet.Fix;

/** A fix on the route: on the link of this index, this far into the trip, where it was planned at this time. */
record Point(Fix fix, int link, double position, long planned) {
    long time() {
        return fix.time();
    }

    long lateness() {
        return Math.max(0, time() - planned);
    }
}
