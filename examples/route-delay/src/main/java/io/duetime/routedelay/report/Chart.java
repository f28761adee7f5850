package io.duetime.routedelay.report;

import io.duetime.routedelay.analysis.Cause;
import io.duetime.routedelay.analysis.TripDelay;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the page shows: a stacked bar per route, all to one scale, with time made up to the left of zero. */
public record Chart(List<Bar> bars, List<String> totals, double zeroPercent) {
    static Chart of(List<TripDelay> trips) {
        List<RouteTotal> routes = RouteTotal.byRoute(trips);
        long left = routes.stream()
                .mapToLong(route -> -route.seconds(Cause.RECOVERED))
                .max()
                .orElse(0);
        long right = routes.stream()
                .mapToLong(route -> route.delay() - route.seconds(Cause.RECOVERED))
                .max()
                .orElse(0);
        long width = Math.max(1, left + right);
        List<Bar> bars = routes.stream()
                .sorted(Comparator.comparingLong(RouteTotal::delay).reversed())
                .map(route -> new Bar(
                        route.name(), RouteTotal.minutes(route.delay()), segments(route, left, width), route.figures()))
                .toList();
        return new Chart(bars, new RouteTotal("all", trips).figures(), percent(left, width));
    }

    private static List<Segment> segments(RouteTotal route, long zero, long width) {
        List<Segment> segments = new ArrayList<>();
        long end = zero;
        for (Cause cause : Cause.values()) {
            long seconds = route.seconds(cause);
            if (seconds != 0) {
                segments.add(new Segment(
                        cause,
                        RouteTotal.minutes(seconds),
                        percent(seconds < 0 ? zero + seconds : end, width),
                        percent(Math.abs(seconds), width)));
                end += Math.max(0, seconds);
            }
        }
        return segments;
    }

    private static double percent(long part, long whole) {
        return Math.round(part * 10_000.0 / whole) / 100.0;
    }

    public record Bar(String route, String minutes, List<Segment> segments, List<String> figures) {}

    public record Segment(Cause cause, String minutes, double leftPercent, double widthPercent) {}
}
