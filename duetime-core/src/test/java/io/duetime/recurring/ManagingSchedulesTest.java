package io.duetime.recurring;

import static io.duetime.Schedules.PutOutcome.CREATED;
import static io.duetime.Schedules.PutOutcome.UNCHANGED;
import static io.duetime.Schedules.PutOutcome.UPDATED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Cron;
import io.duetime.Page;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleInfo.State;
import io.duetime.Schedules;
import io.duetime.Schedules.TriggerOutcome;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ManagingSchedulesTest extends ScheduleScenario {
    @BeforeEach
    void startWorker() {
        worker(node).start();
    }

    @Test
    void anOccurrenceIsATaskThatKnowsItsScheduleAndInstant() {
        assertThat(schedules.put("sales", cron("@hourly"), "eu")).isEqualTo(CREATED);

        runAt("10:59:59.999", "11:00:07", "12:00");

        assertThat(instants()).isEqualTo(times("11:00", "12:00"));
        assertThat(payloads()).containsOnly("eu");
        assertThat(runs).allMatch(run -> run.context().scheduleName().equals(Optional.of("sales")));
        assertThat(runs).extracting(run -> run.context().idempotencyKey()).doesNotHaveDuplicates();
        ScheduleInfo sales = info("sales");
        assertThat(sales.state()).isEqualTo(State.ACTIVE);
        assertThat(sales.occurrences()).isEqualTo(2);
        assertThat(sales.lastOutcome()).contains(RunOutcome.COMPLETED);
        assertThat(sales.lastEndedAt()).contains(at("12:00"));
        assertThat(sales.preview(2)).isEqualTo(times("13:00", "14:00"));
    }

    @Test
    void everySettingIsReadBack() {
        List<Recurrence> recurrences = List.of(
                Recurrence.cron(Cron.parse("0 0 9 ? * 2", Cron.Dialect.QUARTZ), ZoneId.of("Asia/Shanghai"))
                        .startingAt(at("11:00"))
                        .endingAt(START.plus(Duration.ofDays(400)))
                        .spread(MINUTE)
                        .catchUp(7)
                        .overlap(Recurrence.Overlap.QUEUE_ONE),
                Recurrence.every(Duration.ofMillis(1500)).skipMissed().overlap(Recurrence.Overlap.ALLOW),
                Recurrence.fixedDelay(HOUR).startingAt(START.plusNanos(1)));
        for (Recurrence recurrence : recurrences) {
            schedules.put("sales", recurrence, "eu");

            assertThat(info("sales").recurrence()).contains(recurrence);
            assertThat(info("sales").payload()).asString(UTF_8).isEqualTo("\"eu\"");
        }
    }

    @Test
    void anUnchangedPutKeepsTheNextTimeAndThePause() {
        schedules.put("sales", Recurrence.every(HOUR), "eu");
        runAt("10:40");

        assertThat(schedules.put("sales", Recurrence.every(HOUR), "eu")).isEqualTo(UNCHANGED);
        assertThat(info("sales").nextAt()).contains(at("11:00"));

        schedules.pause("sales");
        assertThat(schedules.put("sales", Recurrence.every(HOUR), "eu")).isEqualTo(UNCHANGED);
        runAt("11:00");
        assertThat(info("sales").state()).isEqualTo(State.PAUSED);
        assertThat(runs).isEmpty();
    }

    @Test
    void aNewPayloadKeepsTheNextTime() {
        schedules.put("sales", Recurrence.every(HOUR), "eu");
        runAt("10:40");

        assertThat(schedules.put("sales", Recurrence.every(HOUR), "us")).isEqualTo(UPDATED);
        runAt("11:00");

        assertThat(payloads()).containsExactly("us");
    }

    @Test
    void aChangedDefinitionLeavesNothingOfTheOldOne() {
        schedules.put("sales", cron("0 25 * * * *"), "old");
        runAt("10:05");

        assertThat(schedules.put("sales", cron("0 */15 * * * *"), "new")).isEqualTo(UPDATED);
        runEvery(MINUTE, "10:35");

        assertThat(instants()).isEqualTo(times("10:15", "10:30"));
        assertThat(payloads()).containsOnly("new");
    }

    @Test
    void aTimeThatOldAndNewDefinitionShareFiresOnce() {
        schedules.put("sales", cron("0 30 * * * *"), "old");
        runAt("10:30");

        schedules.put("sales", cron("0 */15 * * * *"), "new");
        runAt("10:30", "10:45");

        assertThat(instants()).isEqualTo(times("10:30", "10:45"));
    }

    @Test
    void aBadDefinitionLeavesTheStoredScheduleAsItWas() {
        schedules.put("sales", cron("@hourly"), "eu");

        assertThatThrownBy(() -> schedules.put("sales", cron("0 0 0 30 2 *"), "us"))
                .hasMessageContainingAll("day of month", "never fire");
        assertThatThrownBy(() -> schedules.put("sales", cron("@daily").startingAt(Instant.MAX), "us"))
                .hasMessageContainingAll("start", "100 years");
        assertThatThrownBy(() -> schedules.putAll(List.of(
                        Schedule.of("sales", cron("@daily"), "us"),
                        Schedule.of("huge", cron("@daily"), "x".repeat(1 << 20)))))
                .hasMessageContaining("payload");
        runAt("11:00");

        assertThat(payloads()).containsExactly("eu");
        assertThat(schedules.find("huge")).isEmpty();
    }

    @Test
    void aYearThatHasPassedShowsAsEnded() {
        schedules.put("launch", cron("0 0 20 19 8 ? 2019"), "eu");
        runAt("11:00");

        assertThat(info("launch").state()).isEqualTo(State.ENDED);
        assertThat(info("launch").nextAt()).isEmpty();
        assertThat(info("launch").preview(3)).isEmpty();
        assertThat(runs).isEmpty();
    }

    @Test
    void putAllAndListGoThroughEveryPartitionInOrder() {
        Schedules<String> wide =
                node.queue(TaskType.of("wide", String.class).partitions(3)).schedules();
        List<String> names =
                IntStream.range(1000, 2300).mapToObj(i -> "route-" + i).toList();
        wide.put(names.get(1), cron("@daily"), "eu");
        wide.put(names.get(1200), cron("@hourly"), "eu");

        List<Schedules.PutOutcome> outcomes = wide.putAll(names.stream()
                .map(name -> Schedule.of(name, cron("@daily"), "eu"))
                .toList());

        List<Schedules.PutOutcome> expected = new ArrayList<>(Collections.nCopies(names.size(), CREATED));
        expected.set(1, UNCHANGED);
        expected.set(1200, UPDATED);
        assertThat(outcomes).isEqualTo(expected);
        List<String> listed = new ArrayList<>();
        String cursor = null;
        do {
            Page<ScheduleInfo> page = wide.list(cursor, 500);
            assertThat(page.items()).hasSizeLessThanOrEqualTo(500).allSatisfy(item -> listed.add(item.name()));
            cursor = page.next().orElse(null);
        } while (cursor != null);
        assertThat(listed).isEqualTo(names);
        assertThat(admin.stats("wide").schedules()).isEqualTo(names.size());
    }

    @Test
    void anyNameWorksOnAnyPartition() {
        TaskType<String> wide = TaskType.of("wide", String.class).partitions(5);
        List<String> names = List.of("订单", "a{b}c", "~~x~0a-1", "~", "two\nlines", "50%", "(a", "+");
        List<String> ran = new CopyOnWriteArrayList<>();
        node.worker()
                .handle(wide, (payload, context) -> {
                    if (node.queue(wide).find(context.id()).isPresent()) {
                        ran.add(context.scheduleName().orElseThrow());
                    }
                })
                .start();
        names.forEach(name -> node.queue(wide).schedules().put(name, Recurrence.fixedDelay(MINUTE), "eu"));

        runAt("10:01", "10:02");

        assertThat(ran)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(names.stream(), names.stream()).toList());
    }

    @Test
    void timesThatPassDuringAPauseNeverRun() {
        schedules.put("rate", Recurrence.every(HOUR).catchUp(10), "rate");
        schedules.put("cron", cron("0 5 * * * *").catchUp(10), "cron");
        schedules.put("delay", Recurrence.fixedDelay(HOUR), "delay");
        List<String> names = List.of("rate", "cron", "delay");
        assertThat(names).allMatch(schedules::pause);
        runAt("12:20");

        assertThat(names).allMatch(schedules::resume);
        runAt("12:20", "13:00", "13:05", "13:20");

        assertThat(payloads()).isEqualTo(names);
        assertThat(instants()).isEqualTo(times("13:00", "13:05", "13:20"));
    }

    @Test
    void resumingWhatIsNotPausedChangesNothing() {
        schedules.put("sales", cron("@hourly"), "eu");
        clock.set(at("11:00:10"));

        assertThat(schedules.resume("sales")).isTrue();
        runAt("11:00:10");

        assertThat(instants()).isEqualTo(times("11:00"));
    }

    @Test
    void aPausedTypeCreatesNoOccurrences() {
        schedules.put("sales", cron("@hourly").overlap(Recurrence.Overlap.ALLOW), "eu");
        admin.pause(REPORT.name());
        runAt("11:00", "12:00", "12:30");
        assertThat(info("sales").occurrences()).isZero();

        admin.resume(REPORT.name());
        runAt("12:30");

        assertThat(instants()).isEqualTo(times("12:00"));
    }

    @Test
    void aTriggerAddsOneOccurrenceEvenDuringAPause() {
        schedules.put("sales", cron("@hourly"), "eu");
        clock.set(at("10:10"));

        assertThat(schedules.trigger("sales")).isEqualTo(TriggerOutcome.CREATED);
        runAt("10:10", "11:00");
        schedules.pause("sales");
        clock.set(at("11:10"));
        assertThat(schedules.trigger("sales")).isEqualTo(TriggerOutcome.CREATED);
        runAt("11:10", "12:00");

        assertThat(instants()).isEqualTo(times("10:10", "11:00", "11:10"));
    }

    @Test
    void triggersBehindAnUnfinishedOccurrenceMakeOneMore() {
        schedules.put("sales", cron("@hourly"), "eu");
        schedules.trigger("sales");

        assertThat(schedules.trigger("sales")).isEqualTo(TriggerOutcome.QUEUED);
        assertThat(schedules.trigger("sales")).isEqualTo(TriggerOutcome.QUEUED);
        runAt("10:00");

        assertThat(runs).hasSize(2);
    }

    @Test
    void removeTakesAlongAnOccurrenceThatHasNotStarted() {
        schedules.put("sales", cron("@hourly"), "eu");
        schedules.trigger("sales");

        assertThat(schedules.remove("sales")).isTrue();
        runAt("11:00");

        assertThat(runs).isEmpty();
        assertThat(fixture.raw(REPORT.name(), 0).contentKeys()).isEmpty();
    }

    @Test
    void aDamagedScheduleShowsAsUnreadableHoldsUpNoOtherAndIsMendedByAPut() {
        List<String> damaged = List.of("schedules", "recurrences");
        schedules.put("good", cron("@hourly"), "good");
        for (String key : damaged) {
            schedules.put(key, cron("@hourly"), key);
            fixture.raw(REPORT.name(), 0).call("HSET", key, key, "damaged");
        }

        runAt("11:00");

        assertThat(payloads()).containsExactly("good");
        assertThat(damaged).allMatch(name -> info(name).state() == State.UNREADABLE);
        damaged.forEach(name -> schedules.put(name, cron("@hourly"), name));
        runAt("12:00");
        assertThat(payloads()).containsExactlyInAnyOrder("good", "good", "schedules", "recurrences");
    }

    @Test
    void aRecurrenceThatOneWorkerCannotReadIsLeftForOneThatCan() {
        schedules.put("sales", cron("@hourly"), "eu");
        var raw = fixture.raw(REPORT.name(), 0);
        String readable = raw.call("HGET", "recurrences", "sales").text();
        raw.call("HSET", "recurrences", "sales", "from a later release");
        runAt("11:00");

        raw.call("HSET", "recurrences", "sales", readable);
        runAt("11:01");

        assertThat(instants()).isEqualTo(times("11:00"));
    }

    @Test
    void anUnknownNameIsNotFound() {
        assertThat(schedules.find("sales")).isEmpty();
        assertThat(schedules.list(null, 10).items()).isEmpty();
        assertThat(schedules.remove("sales")).isFalse();
        assertThat(schedules.pause("sales")).isFalse();
        assertThat(schedules.resume("sales")).isFalse();
        assertThat(schedules.trigger("sales")).isEqualTo(TriggerOutcome.NOT_FOUND);
    }

    @Test
    void theAdminApiManagesSchedulesByTypeName() {
        Schedules<byte[]> byName = newNode().admin().queue(REPORT.name()).schedules();

        assertThat(byName.put("sales", cron("@hourly"), "\"eu\"".getBytes(UTF_8)))
                .isEqualTo(CREATED);
        assertThat(schedules.put("sales", cron("@hourly"), "eu")).isEqualTo(UNCHANGED);
        byName.trigger("sales");
        runAt("10:00");

        assertThat(payloads()).containsExactly("eu");
        assertThat(byName.remove("sales")).isTrue();
    }
}
