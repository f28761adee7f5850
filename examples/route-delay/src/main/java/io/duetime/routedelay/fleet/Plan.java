package io.duetime.routedelay.fleet;

import java.util.ArrayList;
import java.util.List;

/** A trip's stops, joined by links, on the service day that starts at the given time. */
public record Plan(List<Link> links, long dayStart) {
    /** Joins two or more stops. */
    public static List<Link> join(List<Stop> stops) {
        List<Link> links = new ArrayList<>();
        double start = 0;
        for (int i = 1; i < stops.size(); i++) {
            Stop from = stops.get(i - 1);
            Link link = new Link(
                    from,
                    stops.get(i),
                    start,
                    from.place().metresTo(stops.get(i).place()));
            links.add(link);
            start = link.end();
        }
        return List.copyOf(links);
    }

    public Place origin() {
        return links.get(0).from().place();
    }

    public long departure() {
        return dayStart + links.get(0).from().due();
    }

    public long arrival() {
        return dayStart + links.get(links.size() - 1).to().due();
    }

    public double length() {
        return links.get(links.size() - 1).end();
    }

    public long timeAt(int linkIndex, double position) {
        Link link = links.get(linkIndex);
        return dayStart + link.from().due() + Math.round(link.shareAt(position) * link.plannedSeconds());
    }

    public boolean hasStopWithin(double metres, Place place) {
        return origin().metresTo(place) <= metres
                || links.stream().anyMatch(link -> link.to().place().metresTo(place) <= metres);
    }

    /** Returns how long before the departure or after the arrival a time lies, and zero between them. */
    public long secondsOutside(long time) {
        return Math.max(0, Math.max(departure() - time, time - arrival()));
    }
}
