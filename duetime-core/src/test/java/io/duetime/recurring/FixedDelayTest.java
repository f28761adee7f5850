package io.duetime.recurring;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.RunOutcome;
import io.duetime.ScheduleInfo;
import io.duetime.TaskSignal;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FixedDelayTest extends ScheduleScenario {
    private static final Recurrence TEN_MINUTES = Recurrence.fixedDelay(Duration.ofMinutes(10));

    enum Ending {
        RETURNS(RunOutcome.COMPLETED),
        FAILS(RunOutcome.DEAD),
        GIVES_UP(RunOutcome.DEAD),
        THROWS_AN_ERROR(RunOutcome.DEAD),
        IS_CANCELLED(RunOutcome.CANCELLED);

        final RunOutcome outcome;

        Ending(RunOutcome outcome) {
            this.outcome = outcome;
        }
    }

    @BeforeEach
    void putSchedule() {
        worker(node, OPTIONS.retry(RetryPolicy.none())).start();
        schedules.put("sync", TEN_MINUTES, "old");
    }

    @ParameterizedTest
    @EnumSource
    void theDelayCountsFromTheEndOfTheRunHoweverItEnds(Ending ending) {
        behaviour = (payload, context) -> {
            clock.set(at("10:13"));
            switch (ending) {
                case RETURNS -> {}
                case FAILS -> throw new IOException("no route to the bank");
                case GIVES_UP -> throw TaskSignal.giveUp("closed");
                case THROWS_AN_ERROR -> throw new StackOverflowError();
                case IS_CANCELLED -> node.queue(REPORT).cancel(context.id());
            }
        };

        runAt("10:10");

        assertThat(info("sync").lastOutcome()).contains(ending.outcome);
        assertThat(info("sync").nextAt()).contains(at("10:23"));
    }

    @Test
    void itHasNoNextTimeWhileItsOccurrenceIsUnfinishedAndCancellingThatGivesItOne() {
        firstRunLastsUntil("15:00");
        runAt("10:10", "11:00");
        ScheduleInfo waiting = info("sync");
        assertThat(waiting.state()).isEqualTo(ScheduleInfo.State.ACTIVE);
        assertThat(waiting.nextAt()).isEmpty();

        node.queue(REPORT).cancel(waiting.unfinishedId().orElseThrow());
        runAt("11:10");

        assertThat(instants()).isEqualTo(times("10:10", "11:10"));
    }

    @Test
    void removedDuringItsRunItDoesNotComeBack() {
        behaviour = (payload, context) -> schedules.remove("sync");

        runAt("10:10", "10:20", "11:00");

        assertThat(runs).hasSize(1);
        assertThat(schedules.find("sync")).isEmpty();
    }

    @Test
    void createdAnewDuringItsRunItIsUntouchedByThatRun() {
        behaviour = (payload, context) -> {
            schedules.remove("sync");
            schedules.put("sync", TEN_MINUTES, "new");
            clock.set(at("10:17"));
        };

        runAt("10:10");

        assertThat(info("sync").nextAt()).contains(at("10:20"));
        assertThat(info("sync").lastOutcome()).isEmpty();
        behaviour = (payload, context) -> {};
        runAt("10:20", "10:27");
        assertThat(payloads()).containsExactly("old", "new");
    }

    @Test
    void aDelayChangedDuringTheRunCountsFromItsEnd() {
        firstRunLastsUntil("10:30");
        runAt("10:10");

        schedules.put("sync", Recurrence.fixedDelay(MINUTE), "new");
        runAt("10:11", "10:30");

        assertThat(info("sync").nextAt()).contains(at("10:31"));
        assertThat(info("sync").skipped()).isZero();
    }

    @Test
    void pausedAndResumedDuringTheRunItStillCountsFromItsEnd() {
        firstRunLastsUntil("10:30");
        runAt("10:10");

        schedules.pause("sync");
        schedules.resume("sync");
        runAt("10:20", "10:30");

        assertThat(info("sync").nextAt()).contains(at("10:40"));
        assertThat(info("sync").skipped()).isZero();
    }

    @Test
    void aTriggeredRunStartsTheDelayAnew() {
        clock.set(at("10:08"));
        firstRunLastsUntil("10:15");
        schedules.trigger("sync");

        runAt("10:08", "10:10", "10:15");

        assertThat(info("sync").occurrences()).isEqualTo(1);
        assertThat(info("sync").nextAt()).contains(at("10:25"));
    }

    @Test
    void itGoesOnAfterItsTimeWasMissedAndSkipped() {
        schedules.put("sync", TEN_MINUTES.skipMissed(), "old");

        runAt("12:00", "12:10");

        assertThat(instants()).isEqualTo(times("12:10"));
        assertThat(info("sync").skipped()).isEqualTo(1);
    }

    @Test
    void replayingADeadOccurrenceLeavesTheDelayAlone() {
        behaviour = (payload, context) -> {
            if (runs.size() == 1) {
                throw TaskSignal.giveUp("closed");
            }
        };
        runAt("10:10", "10:15");

        assertThat(admin.replayAllDead(REPORT.name())).isEqualTo(1);
        runAt("10:15", "10:20", "10:25");

        assertThat(instants()).hasSize(3).endsWith(at("10:20"));
    }
}
