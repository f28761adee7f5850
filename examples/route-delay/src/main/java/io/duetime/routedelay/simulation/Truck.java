package io.duetime.routedelay.simulation;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.fleet.Fix;
import io.duetime.routedelay.fleet.Link;
import io.duetime.routedelay.fleet.Place;
import io.duetime.routedelay.fleet.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Drives one trip by its plan, except for what is planted, and reports where it is. */
final class Truck {
    private static final int FIX_EVERY_S = 20;
    private static final double GPS_ERROR_M = 3;
    private static final int INCIDENT_LINK = 6;
    private static final int SLOW_LINKS = 3;
    private static final double DETOUR_M = 1300;

    private final Map<Cause, Long> planted;
    private final List<Fix> waypoints = new ArrayList<>();
    private long silentFrom;
    private long silentUntil;

    Truck(Plan plan, Map<Cause, Long> planted) {
        this.planted = planted;
        waypoints.add(new Fix(plan.departure() - 60, plan.origin()));
        go(plan.origin(), 60 + seconds(Cause.LATE_START));
        for (int index = 0; index < plan.links().size(); index++) {
            Link link = plan.links().get(index);
            if (index == INCIDENT_LINK) {
                driveWithIncident(link);
            } else {
                go(link.to().place(), link.plannedSeconds() + lossOn(index));
            }
        }
        go(here().place(), 60);
    }

    List<Fix> fixes(Random random) {
        List<Fix> fixes = new ArrayList<>();
        int next = 1;
        for (long time = waypoints.get(0).time() + random.nextInt(FIX_EVERY_S);
                time < here().time();
                time += FIX_EVERY_S) {
            while (waypoints.get(next).time() <= time) {
                next++;
            }
            if (time < silentFrom || time > silentUntil) {
                Place place = between(waypoints.get(next - 1), waypoints.get(next), time);
                fixes.add(new Fix(
                        time, place.moved(random.nextGaussian() * GPS_ERROR_M, random.nextGaussian() * GPS_ERROR_M)));
            }
        }
        return fixes;
    }

    /** Jams lie on the links before the incident's, and changes of the driver's own pace on those after it. */
    private long lossOn(int index) {
        if (Math.abs(index - INCIDENT_LINK) > SLOW_LINKS) {
            return 0;
        }
        return (index < INCIDENT_LINK
                        ? seconds(Cause.CONGESTION)
                        : seconds(Cause.SLOW_RUNNING) + seconds(Cause.RECOVERED))
                / SLOW_LINKS;
    }

    private void driveWithIncident(Link link) {
        Place start = link.from().place();
        Place middle = link.placeAt(link.start() + link.length() / 2);
        if (seconds(Cause.OFF_ROUTE) > 0) {
            double scale = DETOUR_M / start.metresTo(middle);
            middle = middle.moved(-start.northTo(middle) * scale, start.eastTo(middle) * scale);
        }
        go(start, seconds(Cause.LONG_DWELL));
        long left = here().time();
        go(middle, link.plannedSeconds() / 2);
        go(middle, seconds(Cause.UNPLANNED_STOP) + seconds(Cause.OFF_ROUTE) + seconds(Cause.NO_DATA));
        go(link.to().place(), link.plannedSeconds() - link.plannedSeconds() / 2);
        if (seconds(Cause.NO_DATA) > 0) {
            silentFrom = left;
            silentUntil = here().time();
        }
    }

    private void go(Place place, long seconds) {
        waypoints.add(new Fix(here().time() + seconds, place));
    }

    private Fix here() {
        return waypoints.get(waypoints.size() - 1);
    }

    private long seconds(Cause cause) {
        return planted.getOrDefault(cause, 0L);
    }

    private static Place between(Fix from, Fix to, long time) {
        double share = (double) (time - from.time()) / (to.time() - from.time());
        return from.place()
                .moved(
                        share * from.place().eastTo(to.place()),
                        share * from.place().northTo(to.place()));
    }
}
