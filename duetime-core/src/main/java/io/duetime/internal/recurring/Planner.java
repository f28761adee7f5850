package io.duetime.internal.recurring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Recurrence;
import io.duetime.internal.store.Firing;
import io.duetime.internal.store.ScheduleRecord;
import io.duetime.internal.store.StoredSchedule;
import io.duetime.internal.support.Micros;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which times of the due schedules run and which are missed, within the budget of one script call. */
final class Planner {
    private static final int MAX_STEPS = 10_000;

    private final Map<String, Optional<Recurrence>> recurrences = new HashMap<>();
    private int instantsLeft = 250;
    private long bytesLeft = 4 << 20;
    private int stepsLeft = MAX_STEPS;

    private Planner() {}

    /** Schedules past the budget are left out, and stay due. */
    static List<Firing> plan(List<StoredSchedule> due) {
        Planner planner = new Planner();
        List<Firing> firings = new ArrayList<>();
        for (StoredSchedule schedule : due) {
            if (planner.hasRoom() && planner.stepsLeft > 0) {
                firings.add(planner.plan(schedule));
            }
        }
        return firings;
    }

    private boolean hasRoom() {
        return instantsLeft > 0 && bytesLeft > 0;
    }

    private Firing plan(StoredSchedule schedule) {
        ScheduleRecord record = schedule.record();
        Optional<Recurrence> stored = recurrences.computeIfAbsent(
                new String(schedule.recurrence(), UTF_8), json -> RecurrenceFormat.decode(schedule.recurrence()));
        if (record == null || stored.isEmpty()) {
            return new Firing(schedule, Firing.Mode.UNREADABLE, List.of(), 0, Micros.NONE);
        }
        Recurrence recurrence = stored.get();
        Timeline timeline = new Timeline(schedule.name(), recurrence);
        long now = schedule.readAt();
        long missedUpTo = now - Timeline.MISSED_AFTER;
        if (recurrence.kind() == Recurrence.Kind.FIXED_DELAY
                && recurrence.catchUpCap() == 0
                && record.next() <= missedUpTo) {
            return new Firing(schedule, Firing.Mode.USUAL, List.of(), 1, timeline.skipTo(record.next(), now));
        }
        Passed passed = passMissed(timeline, record.next(), missedUpTo);
        List<Long> instants = new ArrayList<>();
        long next = passed.next();
        while (passed.isComplete() && next != Micros.NONE && next <= now && hasRoom()) {
            // Unless they may overlap, only the first is created now.
            if (instants.isEmpty() || recurrence.overlap() == Recurrence.Overlap.ALLOW) {
                instantsLeft--;
                bytesLeft -= schedule.bodyBytes();
            }
            instants.add(next);
            next = timeline.after(next);
        }
        boolean catchingUp = recurrence.missed() == Recurrence.Missed.CATCH_UP && record.next() <= missedUpTo;
        return new Firing(
                schedule, catchingUp ? Firing.Mode.CATCHING_UP : Firing.Mode.USUAL, instants, passed.count(), next);
    }

    /**
     * The missed times that will not run.
     *
     * @param next the first time after them
     * @param isComplete false if another round must go on from there
     */
    private record Passed(long count, long next, boolean isComplete) {}

    private Passed passMissed(Timeline timeline, long first, long missedUpTo) {
        int cap = timeline.recurrence().catchUpCap();
        if (timeline.recurrence().kind() == Recurrence.Kind.EVERY && first != Micros.NONE && first <= missedUpTo) {
            long last = timeline.end() == Micros.NONE ? missedUpTo : Math.min(missedUpTo, timeline.end());
            long count = Math.max(0, (last - first) / timeline.period() + 1 - cap);
            return new Passed(
                    count, count == 0 ? first : timeline.after(first + (count - 1) * timeline.period()), true);
        }
        Deque<Long> latest = new ArrayDeque<>();
        long count = 0;
        long time = first;
        for (int step = 0; step < MAX_STEPS && time != Micros.NONE && time <= missedUpTo; step++) {
            latest.add(time);
            if (latest.size() > cap) {
                latest.remove();
                count++;
            }
            time = timeline.after(time);
            stepsLeft--;
        }
        return new Passed(count, latest.isEmpty() ? time : latest.getFirst(), time == Micros.NONE || time > missedUpTo);
    }
}
