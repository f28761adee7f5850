package io.duetime.routedelay.analysis;

/** The time from one point to the next, with or without off-route fixes between them. */
record Interval(Point from, Point to, boolean offRoute) {
    long seconds() {
        return to.time() - from.time();
    }

    long loss() {
        return to.lateness() - from.lateness();
    }

    boolean isGap(Thresholds thresholds) {
        return seconds() > thresholds.get(Threshold.MAX_GAP_S);
    }

    boolean isStanding(Thresholds thresholds) {
        double step = from.fix().place().metresTo(to.fix().place());
        return step <= thresholds.get(Threshold.STANDING_STEP_M)
                && step / seconds() * 3.6 < thresholds.get(Threshold.STANDING_KMH);
    }
}
