package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo.State;
import io.duetime.Schedules;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TimingTest extends ScheduleScenario {
    @BeforeEach
    void startWorker() {
        worker(node).start();
    }

    @Test
    void everyDoesNotDriftWhenRunsAreLateOrSlow() {
        behaviour = (payload, context) -> clock.advance(Duration.ofSeconds(40));
        schedules.put("sales", Recurrence.every(Duration.ofMinutes(7)), "eu");

        runAt("10:07:13", "10:14:59", "10:23", "10:28");

        assertThat(instants()).isEqualTo(times("10:07", "10:14", "10:21", "10:28"));
    }

    @Test
    void aPastStartSetsThePhaseAndRunsNothingFromBeforeThePut() {
        schedules.put("sales", Recurrence.every(HOUR).startingAt(at("03:20")).catchUp(10), "eu");

        runAt("10:00", "10:20");

        assertThat(instants()).isEqualTo(times("10:20"));
    }

    @Test
    void startAndEndAreBothIncluded() {
        Duration tenMinutes = Duration.ofMinutes(10);
        List<Recurrence> kinds =
                List.of(cron("*/10 * * * *"), Recurrence.every(tenMinutes), Recurrence.fixedDelay(tenMinutes));
        for (Recurrence kind : kinds) {
            schedules.put(
                    kind.kind().name(),
                    kind.startingAt(at("10:30")).endingAt(at("10:50")),
                    kind.kind().name());
        }

        runEvery(tenMinutes, "11:20");

        for (Recurrence kind : kinds) {
            String name = kind.kind().name();
            assertThat(instantsOf(name)).as(name).isEqualTo(times("10:30", "10:40", "10:50"));
            assertThat(info(name).state()).as(name).isEqualTo(State.ENDED);
        }
    }

    @Test
    void aSleepingWorkerFiresWithoutItsFallbackPoll() {
        TaskType<String> live = TaskType.of("live", String.class);
        Map<String, Integer> counts = new ConcurrentHashMap<>();
        fixture.live()
                .worker()
                .fallbackPoll(HOUR)
                .handle(live, (name, context) -> counts.merge(name, 1, Integer::sum))
                .start();
        Schedules<String> remote = fixture.live().queue(live).schedules();

        for (Recurrence recurrence :
                List.of(Recurrence.every(Duration.ofMillis(30)), Recurrence.fixedDelay(Duration.ofMillis(30)))) {
            String name = recurrence.kind().name();
            remote.put(name, recurrence, name);
            await().atMost(PATIENCE).until(() -> counts.getOrDefault(name, 0) >= 3);
            remote.remove(name);
        }
    }

    @Test
    void aPreviewStopsAtTheEnd() {
        schedules.put("sales", Recurrence.every(HOUR).endingAt(at("12:30")), "eu");

        assertThat(info("sales").preview(5)).isEqualTo(times("11:00", "12:00"));
    }

    @Test
    void aCronScheduleFollowsItsZoneThroughAGap() {
        clock.set(Instant.parse("2027-03-13T00:00:00Z"));
        schedules.put("nightly", Recurrence.cron("0 30 2 * * *", ZoneId.of("America/New_York")), "eu");

        for (int hour = 0; hour < 60; hour++) {
            runAt(clock.instant().plus(HOUR));
        }

        assertThat(instants())
                .map(Instant::toString)
                .containsExactly("2027-03-13T07:30:00Z", "2027-03-14T07:00:00Z", "2027-03-15T06:30:00Z");
    }

    @Test
    void spreadScattersEqualSchedulesOverTheWindow() {
        Recurrence hourly = cron("@hourly").startingAt(at("11:00")).spread(Duration.ofMinutes(10));
        schedules.putAll(IntStream.range(0, 1000)
                .mapToObj(i -> Schedule.of("route-" + i, hourly, "eu"))
                .toList());

        Map<Long, Long> perMinute = schedules.list(null, 1000).items().stream()
                .map(schedule -> Duration.between(at("11:00"), schedule.nextAt().orElseThrow()))
                .collect(Collectors.groupingBy(Duration::toMinutes, Collectors.counting()));

        assertThat(perMinute).containsOnlyKeys(LongStream.range(0, 10).boxed().toList());
        assertThat(perMinute.values()).allSatisfy(count -> assertThat(count).isBetween(60L, 140L));
    }

    @Test
    void theOffsetOfASpreadDependsOnTheNameAlone() {
        Recurrence hourly = cron("@hourly").startingAt(at("11:00")).spread(Duration.ofMinutes(10));
        schedules.put("sales", hourly, "eu");
        Instant first = info("sales").nextAt().orElseThrow();
        schedules.remove("sales");
        clock.advance(MINUTE);
        newNode().queue(REPORT).schedules().put("sales", hourly, "us");

        runAt(first.minusMillis(1));
        assertThat(runs).isEmpty();
        runAt(first);
        runAt(first.plus(HOUR));

        assertThat(first).isAfter(at("11:00"));
        assertThat(instants()).containsExactly(first, first.plus(HOUR));
    }

    @Test
    void aSpreadWiderThanThePeriodLosesNoTime() {
        schedules.put("cron", cron("* * * * *").spread(HOUR), "eu");
        schedules.put("rate", Recurrence.every(MINUTE).spread(HOUR), "eu");

        for (String name : List.of("cron", "rate")) {
            List<Instant> next = info(name).preview(3);
            assertThat(next)
                    .containsExactly(
                            next.get(0),
                            next.get(0).plusSeconds(60),
                            next.get(0).plusSeconds(120));
        }
    }
}
