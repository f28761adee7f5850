package io.duetime.recurring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Schedules;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.fixture.Fixture;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PreviewTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
    private static final Recurrence DAILY = Recurrence.every(Duration.ofDays(1));
    private static final Recurrence NIGHTLY = Recurrence.cron("0 30 2 * * *", TOKYO);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final Schedules<String> schedules =
            duetime.queue(TaskType.of("report", String.class)).schedules();

    @Test
    void givesTheTimesThatAPutThenHas() {
        duetime.calendars().put("jp", WorkCalendar.mondayToFriday());
        for (Recurrence recurrence : List.of(
                NIGHTLY.spread(Duration.ofHours(1)),
                NIGHTLY.onWorkdays("jp").onDayOff(Recurrence.DayOff.NEXT_WORKDAY),
                NIGHTLY.endingAt(fixture.clock.instant().plus(Duration.ofDays(2))),
                DAILY.onWorkdays("jp", TOKYO),
                Recurrence.fixedDelay(Duration.ofHours(1)),
                DAILY,
                DAILY)) {
            fixture.clock.advance(Duration.ofMinutes(1));
            List<Instant> preview = schedules.preview("a", recurrence, 8);
            schedules.put("a", recurrence, "payload");

            assertThat(preview)
                    .as("%s", recurrence)
                    .isNotEmpty()
                    .isEqualTo(schedules.find("a").orElseThrow().preview(8));
        }
    }

    @Test
    void hasNoTimeOnAMissingCalendarAndWritesNothing() {
        assertThat(schedules.preview("a", NIGHTLY.onWorkdays("missing"), 5)).isEmpty();
        assertThat(duetime.admin().types()).isEmpty();
    }
}
