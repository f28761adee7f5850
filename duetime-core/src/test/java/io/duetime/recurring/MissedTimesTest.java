package io.duetime.recurring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Recurrence.Overlap;
import io.duetime.TypeStats;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MissedTimesTest extends ScheduleScenario {
    private static final Recurrence NINE_IN_SHANGHAI = Recurrence.cron("0 0 9 * * *", ZoneId.of("Asia/Shanghai"));

    @BeforeEach
    void startWorker() {
        worker(node).start();
    }

    @Test
    void afterDowntimeTheLatestTimeRunsByDefault() {
        downForFourMornings(NINE_IN_SHANGHAI);

        assertThat(instants()).isEqualTo(mornings(8));
        assertThat(info("morning").skipped()).isEqualTo(3);
    }

    @Test
    void afterDowntimeSkippingRunsNone() {
        downForFourMornings(NINE_IN_SHANGHAI.skipMissed());

        assertThat(runs).isEmpty();
        assertThat(info("morning").skipped()).isEqualTo(4);
        assertThat(admin.stats(REPORT.name()).total(TypeStats.Total.SKIPPED_OCCURRENCES))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @EnumSource
    void afterDowntimeCatchingUpRunsEachWithItsInstant(Overlap overlap) {
        downForFourMornings(NINE_IN_SHANGHAI.catchUp(10).overlap(overlap));

        assertThat(instants()).containsExactlyInAnyOrderElementsOf(mornings(5, 6, 7, 8));
        assertThat(info("morning").skipped()).isZero();
    }

    @Test
    void catchingUpRunsTheLatestUpToItsCapInOrder() {
        downForFourMornings(NINE_IN_SHANGHAI.catchUp(3));

        assertThat(instants()).isEqualTo(mornings(6, 7, 8));
        assertThat(info("morning").skipped()).isEqualTo(1);
    }

    @Test
    void timesAfterTheEndAreNotCaughtUp() {
        clock.set(Instant.parse("2026-01-05T00:00:00Z"));
        schedules.put("morning", NINE_IN_SHANGHAI.catchUp(10).endingAt(Instant.parse("2026-01-07T00:00:00Z")), "eu");

        runAt(Instant.parse("2026-01-08T02:00:00Z"));

        assertThat(instants()).isEqualTo(mornings(5, 6));
    }

    @Test
    void underAMinuteLateIsNoMiss() {
        schedules.put("sales", cron("@hourly").skipMissed(), "eu");

        runAt("11:00:59.999", "12:01");

        assertThat(instants()).isEqualTo(times("11:00"));
        assertThat(info("sales").skipped()).isEqualTo(1);
    }

    @Test
    void allTimesOfTheLastMinuteRunIfTheyMayOverlap() {
        schedules.put(
                "sales", Recurrence.every(Duration.ofSeconds(20)).skipMissed().overlap(Overlap.ALLOW), "eu");

        runAt("10:05:10");

        assertThat(instants()).containsExactlyInAnyOrderElementsOf(times("10:04:20", "10:04:40", "10:05"));
        assertThat(info("sales").skipped()).isEqualTo(12);
    }

    @Test
    void catchingUpGoesOnIntoTheLastMinute() {
        schedules.put("sales", cron("* * * * *").catchUp(10), "eu");

        runAt("10:03:10");

        assertThat(instants()).isEqualTo(times("10:01", "10:02", "10:03"));
    }

    @Test
    void aTimeThatIsNotMissedTakesThePlaceOfTheMissedOnes() {
        schedules.put("sales", cron("* * * * *"), "eu");

        runAt("10:30:10");

        assertThat(instants()).isEqualTo(times("10:30"));
        assertThat(info("sales").skipped()).isEqualTo(29);
    }

    @Test
    void aCatchUpLosesNothingInAnOutageOfUnderAMinute() {
        schedules.put("sales", Recurrence.every(Duration.ofSeconds(10)).catchUp(1), "eu");

        runAt("10:00:35");

        assertThat(instants()).isEqualTo(times("10:00:10", "10:00:20", "10:00:30"));
    }

    @Test
    void aLongGapInAQuickScheduleEndsInTheLatestTimesAndCountsTheRest() {
        Map<String, Recurrence> quick =
                Map.of("cron", cron("*/20 * * * * *"), "rate", Recurrence.every(Duration.ofSeconds(20)));
        quick.forEach((name, recurrence) -> schedules.put(name, recurrence.catchUp(5), name));
        Instant back = START.plus(Duration.ofDays(10));

        runAt(back);

        List<Instant> expected = LongStream.rangeClosed(-7, 0)
                .mapToObj(i -> back.plusSeconds(20 * i))
                .toList();
        for (String name : quick.keySet()) {
            assertThat(instantsOf(name)).as(name).isEqualTo(expected);
            assertThat(info(name).skipped()).as(name).isEqualTo(10 * 24 * 60 * 3 - expected.size());
        }
    }

    @Test
    void manySchedulesThatCatchUpTogetherAllGetTheirTimes() {
        Recurrence hourly = Recurrence.every(HOUR).catchUp(300);
        schedules.put("a", hourly.overlap(Overlap.ALLOW), "eu");
        schedules.put("b", hourly.endingAt(at("13:00")), "eu");

        runAt(START.plus(Duration.ofHours(249)));

        assertThat(instantsOf("a")).hasSize(249).doesNotHaveDuplicates();
        assertThat(instantsOf("b")).isEqualTo(times("11:00", "12:00", "13:00"));
    }

    @Test
    void largePayloadsCatchUpOverSeveralCalls() {
        schedules.put("sales", Recurrence.every(HOUR).catchUp(10).overlap(Overlap.ALLOW), "x".repeat(1_000_000));

        runAt("17:30");

        assertThat(instants()).hasSize(7).doesNotHaveDuplicates();
    }

    private void downForFourMornings(Recurrence recurrence) {
        clock.set(Instant.parse("2026-01-05T00:00:00Z"));
        schedules.put("morning", recurrence, "eu");

        runAt(Instant.parse("2026-01-08T02:00:00Z"));

        assertThat(info("morning").nextAt()).contains(mornings(9).get(0));
    }

    private static List<Instant> mornings(int... daysOfJanuary) {
        return IntStream.of(daysOfJanuary)
                .mapToObj(day -> Instant.parse("2026-01-0" + day + "T01:00:00Z"))
                .toList();
    }
}
