package io.duetime.internal.recurring;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.schedules.NewSchedule;
import io.duetime.internal.support.Micros;
import io.duetime.internal.type.OpenType;
import io.duetime.internal.type.Placement;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Checks a schedule against the limits and encodes it. */
public final class ScheduleEncoder {
    private ScheduleEncoder() {}

    public static <T> NewSchedule encode(OpenType<T> type, Schedule<T> schedule) {
        Instant now = type.store().roughTime();
        Recurrence recurrence = Checks.notNull("schedule", schedule).recurrence();
        checkTimes(recurrence, now);
        Placement placement = type.place(schedule.group(), schedule.priority());
        String name = placement.stored(schedule.name());
        Timeline timeline = new Timeline(name, recurrence);
        // An occurrence's id is never used twice, so it needs no incarnation.
        Body body = new Body(0, Micros.NONE, schedule.priority(), Map.of(), type.encode(schedule.payload()));
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        features.addAll(placement.features());
        features.addAll(ShardEncoder.featuresOf(schedule));
        return new NewSchedule(
                name,
                RecurrenceFormat.encode(recurrence),
                ShardEncoder.template(type, schedule, body),
                recurrence.overlap(),
                timeline::first,
                recurrence.kind() == Recurrence.Kind.FIXED_DELAY ? timeline.period() : 0,
                timeline.end(),
                features,
                recurrence.calendar());
    }

    static void checkTimes(Recurrence recurrence, Instant now) {
        recurrence.startingAt().ifPresent(start -> Checks.time("start", start, now));
        recurrence.endingAt().ifPresent(end -> Checks.time("end", end, now));
    }
}
