package io.duetime.recurring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Recurrence.Overlap;
import io.duetime.TypeStats;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OverlapTest extends ScheduleScenario {
    private static final Recurrence EACH_MINUTE = Recurrence.every(MINUTE);

    @BeforeEach
    void startWorker() {
        worker(node).start();
        firstRunLastsUntil("10:04:30");
    }

    @Test
    void byDefaultTimesAreSkippedWhileThePreviousOccurrenceIsUnfinished() {
        runFiveMinutes(EACH_MINUTE);

        assertThat(instants()).isEqualTo(times("10:01", "10:01", "10:05"));
        assertThat(info("sales").skipped()).isEqualTo(3);
        assertThat(admin.stats(REPORT.name()).total(TypeStats.Total.SKIPPED_OCCURRENCES))
                .isEqualTo(3);
    }

    @Test
    void oneMayWaitBehindIt() {
        runFiveMinutes(EACH_MINUTE.overlap(Overlap.QUEUE_ONE));

        assertThat(instants()).isEqualTo(times("10:01", "10:01", "10:02", "10:05"));
        assertThat(runs.get(2).context().startedAt()).isEqualTo(at("10:04:30"));
        assertThat(info("sales").skipped()).isEqualTo(2);
    }

    @Test
    void allMayRunBesideIt() {
        runFiveMinutes(EACH_MINUTE.overlap(Overlap.ALLOW));

        assertThat(instants()).isEqualTo(times("10:01", "10:02", "10:03", "10:04", "10:01", "10:05"));
        assertThat(info("sales").skipped()).isZero();
    }

    @Test
    void aPauseDropsTheOneThatWaits() {
        schedules.put("sales", EACH_MINUTE.overlap(Overlap.QUEUE_ONE), "eu");
        runAt("10:01", "10:02");

        schedules.pause("sales");
        runAt("10:04:30");

        assertThat(instants()).isEqualTo(times("10:01", "10:01"));
        assertThat(info("sales").skipped()).isEqualTo(1);
    }

    @Test
    void aChangedRecurrenceStillWaitsForTheUnfinishedOccurrence() {
        schedules.put("sales", EACH_MINUTE, "eu");
        runAt("10:01");

        runFiveMinutes(cron("* * * * *"));

        assertThat(instants()).isEqualTo(times("10:01", "10:01", "10:05"));
    }

    private void runFiveMinutes(Recurrence recurrence) {
        schedules.put("sales", recurrence, "eu");
        runEvery(Duration.ofSeconds(30), "10:05");
    }
}
