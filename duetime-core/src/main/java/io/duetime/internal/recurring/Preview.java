package io.duetime.internal.recurring;

import io.duetime.Recurrence;
import io.duetime.WorkCalendar;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.calendars.CalendarStore;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Micros;
import io.duetime.internal.workdays.CalendarFormat;
import io.duetime.internal.workdays.WorkdayTimes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Works out the times that a schedule would have if it were put now. */
final class Preview {
    private Preview() {}

    static List<Instant> of(Store store, String storedName, Recurrence recurrence, int count) {
        long now = Micros.of(Futures.await(store.registry().now()));
        Timeline plain = new Timeline(storedName, recurrence);
        long first = plain.first(now);
        if (recurrence.calendar().isEmpty()) {
            return times(plain, first, count);
        }
        Optional<WorkCalendar> calendar = CalendarFormat.decode(Futures.await(new CalendarStore(store.redis())
                        .read(List.of(recurrence.calendar().get())))
                .get(0)
                .content());
        Timeline onWorkdays = plain.onCalendar(
                now, first, offset -> new WorkdayTimes(recurrence, first - offset, Optional.empty(), 0, calendar));
        return times(onWorkdays, onWorkdays.after(0), count);
    }

    static List<Instant> times(Timeline timeline, long first, int count) {
        return LongStream.iterate(first, time -> time != Micros.NONE, timeline::after)
                .limit(count)
                .mapToObj(Micros::instant)
                .toList();
    }
}
