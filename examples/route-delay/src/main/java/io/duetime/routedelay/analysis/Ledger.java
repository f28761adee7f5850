package io.duetime.routedelay.analysis;

import io.duetime.routedelay.fleet.Link;
import io.duetime.routedelay.fleet.Place;
import io.duetime.routedelay.fleet.Trip;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Books a trip's first lateness and each change in it once, so that the causes sum to the last lateness. */
public final class Ledger {
    private static final int MIN_FIXES = 3;

    private final Trip trip;
    private final Thresholds thresholds;
    private final Tracker tracker;
    private final Map<Cause, Long> booked = new EnumMap<>(Cause.class);
    private final List<Interval> moving = new ArrayList<>();

    public Ledger(Trip trip, Thresholds thresholds) {
        this.trip = trip;
        this.thresholds = thresholds;
        this.tracker = Tracker.follow(trip, thresholds);
        if (isAnalysable()) {
            bookStart(tracker.intervals().get(0).from());
            bookIntervals();
        }
    }

    public boolean isAnalysable() {
        return tracker.intervals().size() + 1 >= MIN_FIXES;
    }

    /** Tells whether more is to come: the vehicle has not arrived, and has not been silent for too long. */
    public boolean isUnderWay(long time) {
        return !tracker.hasArrived()
                && (trip.fixes().isEmpty() || time - trip.lastSeen() <= thresholds.get(Threshold.MAX_SILENCE_S));
    }

    /** Returns the roads on which traffic may explain a loss. */
    public TrafficSource.Drive drive() {
        List<TrafficSource.Stretch> stretches = new ArrayList<>();
        for (Interval interval : moving) {
            for (Link link : trip.plan()
                    .links()
                    .subList(interval.from().link(), interval.to().link() + 1)) {
                double share = link.shareAt(interval.to().position())
                        - link.shareAt(interval.from().position());
                stretches.add(
                        new TrafficSource.Stretch(link, share, interval.to().time()));
            }
        }
        return new TrafficSource.Drive(trip.id().vehicleId(), stretches);
    }

    /** Completes an analysable trip's division, given what others lost on its {@link #drive}. */
    public TripDelay divide(long trafficLoss) {
        Map<Cause, Long> causes = new EnumMap<>(booked);
        long net = moving.stream().mapToLong(Interval::loss).sum();
        long congestion = Math.max(0, Math.min(net, trafficLoss));
        book(causes, Cause.CONGESTION, congestion);
        book(causes, Cause.SLOW_RUNNING, net - congestion);
        List<Interval> intervals = tracker.intervals();
        return new TripDelay(trip.id(), intervals.get(intervals.size() - 1).to().lateness(), causes);
    }

    private void bookStart(Point first) {
        boolean nearStart = first.planned() - trip.plan().departure() <= thresholds.get(Threshold.START_S);
        book(booked, nearStart ? Cause.LATE_START : Cause.NO_DATA, first.lateness());
    }

    private void bookIntervals() {
        List<Interval> standing = new ArrayList<>();
        for (Interval interval : tracker.intervals()) {
            if (interval.offRoute()) {
                book(booked, Cause.OFF_ROUTE, interval.loss());
            } else if (interval.isGap(thresholds)) {
                book(booked, Cause.NO_DATA, interval.loss());
            } else if (interval.isStanding(thresholds)) {
                standing.add(interval);
                continue;
            } else {
                moving.add(interval);
            }
            bookStanding(standing);
            standing.clear();
        }
        bookStanding(standing);
    }

    private void bookStanding(List<Interval> standing) {
        if (standing.stream().mapToLong(Interval::seconds).sum() < thresholds.get(Threshold.MIN_STOP_S)) {
            moving.addAll(standing);
            return;
        }
        Place place = standing.get(standing.size() / 2).from().fix().place();
        boolean atStop = trip.plan().hasStopWithin(thresholds.get(Threshold.AT_STOP_M), place);
        book(
                booked,
                atStop ? Cause.LONG_DWELL : Cause.UNPLANNED_STOP,
                standing.stream().mapToLong(Interval::loss).sum());
    }

    private static void book(Map<Cause, Long> causes, Cause cause, long seconds) {
        if (seconds != 0) {
            causes.merge(seconds < 0 ? Cause.RECOVERED : cause, seconds, Long::sum);
        }
    }
}
