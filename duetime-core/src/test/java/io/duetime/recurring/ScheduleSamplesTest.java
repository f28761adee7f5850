package io.duetime.recurring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Cron;
import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Schedules;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The samples of docs/schedules.md. */
class ScheduleSamplesTest extends ScheduleScenario {
    private final List<String> written = new CopyOnWriteArrayList<>();

    @Test
    void putsSchedules() {
        Duetime duetime = node;
        // sample: schedules-put
        Schedules<String> reports = duetime.queue(REPORT).schedules();
        ZoneId zone = ZoneId.of("Asia/Shanghai");

        reports.put("nightly", Recurrence.cron("0 30 2 * * *", zone), "sales");
        reports.put("stock", Recurrence.every(Duration.ofMinutes(5)).spread(Duration.ofMinutes(1)), "stock");
        reports.put("invoices", Recurrence.cron("0 0 9 L * *", zone).catchUp(12), "invoices");
        // end sample

        assertThat(info("nightly").nextAt()).contains(at("18:30"));
        assertThat(info("stock").nextAt().orElseThrow()).isBetween(at("10:05"), at("10:06"));
        assertThat(info("invoices").nextAt()).contains(Instant.parse("2026-01-31T01:00:00Z"));
    }

    @Test
    void declaresASchedule() {
        Duetime duetime = node;
        // sample: schedules-declare
        duetime.worker()
                .handle(REPORT, (kind, context) -> writeReport(kind, context.dueAt()))
                .declare(REPORT, "hourly", Recurrence.cron("@hourly", ZoneOffset.UTC), "sales")
                .start();
        // end sample

        runAt("11:00:30");

        assertThat(written).containsExactly("sales 2026-01-05T11:00:00Z");
    }

    @Test
    void previewsAnExpression() {
        // sample: cron-preview
        Cron cron = Cron.parse("0 15 10 ? * 6L", Cron.Dialect.QUARTZ);
        String words = cron.describe(Locale.ENGLISH); // At 10:15 on the last Friday of the month
        List<Instant> next = cron.preview(Instant.now(), ZoneId.of("Europe/Berlin"), 5);
        // end sample

        assertThat(words).isEqualTo("At 10:15 on the last Friday of the month");
        assertThat(next).hasSize(5);
    }

    private void writeReport(String kind, Instant instant) {
        written.add(kind + " " + instant);
    }
}
