package io.duetime.routedelay.analysis;

import io.duetime.routedelay.fleet.Link;
import java.util.List;

/** Knows what traffic costs. A traffic service could fill this in place of {@link FleetTraffic}. */
public interface TrafficSource {
    /** Makes one look-up, and returns for each drive the seconds that other vehicles lost on the same roads. */
    List<Long> lookUp(List<Drive> drives);

    /** Where one vehicle drove, and when. */
    record Drive(String vehicleId, List<Stretch> stretches) {}

    /** The share of a link that was covered up to a time. */
    record Stretch(Link link, double share, long time) {}
}
