package io.duetime.spring;

import static io.duetime.spring.Apps.runDue;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Cron;
import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.ScheduleInfo;
import io.duetime.TaskContext;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

class RecurringTest {
    private final TestClock clock = new TestClock(Instant.parse("2030-01-01T00:00:00Z"));
    private final List<Instant> ticks = new CopyOnWriteArrayList<>();
    private final ApplicationContextRunner app =
            Apps.connected().withBean(DuetimeCustomizer.class, () -> builder -> builder.testClock(clock));

    class Ticker {
        @Recurring(every = "${tick.every}")
        void tick(TaskContext context) {
            ticks.add(context.dueAt());
        }
    }

    static class Reports {
        @Recurring(name = "nightly", cron = "${nightly.cron}", zone = "${nightly.zone}", spread = "5m", catchUp = 3)
        void nightly() {}

        @Recurring(
                name = "weekly",
                cron = "0 0 6 ? * 2",
                dialect = "quartz",
                zone = "gmt+8",
                catchUp = 0,
                overlap = Recurrence.Overlap.ALLOW)
        void weekly() {}

        @Recurring(name = "sweep", fixedDelay = "PT90S")
        void sweep() {}

        @Recurring(name = "daily", cron = "@daily")
        void daily() {}
    }

    class Settlement {
        final List<Integer> shards = new CopyOnWriteArrayList<>();

        @Recurring(name = "settle", every = "1h", shards = 3, then = "${step}")
        void settle(TaskContext context) {
            shards.add(context.shard().index());
        }

        @Recurring(name = "report", cron = "-")
        void report(TaskContext context) {
            ticks.add(context.dueAt());
        }
    }

    @Test
    void shardsAreFollowedByTheirFinalStep() {
        app.withBean(Settlement.class, Settlement::new)
                .withPropertyValues("step=report")
                .run(context -> {
                    runDue(context);
                    clock.advance(Duration.ofHours(1));
                    runDue(context);

                    assertThat(context.getBean(Settlement.class).shards).containsExactlyInAnyOrder(0, 1, 2);
                    assertThat(ticks).containsExactly(clock.instant());
                });
    }

    @Test
    void runsOncePerCluster() {
        ApplicationContextRunner node = app.withBean(Ticker.class, Ticker::new).withPropertyValues("tick.every=2s");
        node.run(first -> node.run(second -> {
            for (int step = 0; step < 4; step++) {
                runDue(step % 2 == 0 ? first : second);
                runDue(step % 2 == 0 ? second : first);
                clock.advance(Duration.ofSeconds(2));
            }

            assertThat(ticks)
                    .extracting(Instant::toString)
                    .containsExactly("2030-01-01T00:00:02Z", "2030-01-01T00:00:04Z", "2030-01-01T00:00:06Z");
            assertThat(schedule(first, "RecurringTest.Ticker.tick")
                            .orElseThrow()
                            .isDeclared())
                    .isTrue();
        }));
    }

    @Test
    void storesEachAttribute() {
        app.withBean(Reports.class)
                .withPropertyValues("nightly.cron=0 30 2 * * *", "nightly.zone=asia/shanghai")
                .run(context -> {
                    runDue(context);

                    assertThat(schedule(context, "nightly").orElseThrow().recurrence())
                            .contains(Recurrence.cron("0 30 2 * * *", ZoneId.of("Asia/Shanghai"))
                                    .spread(Duration.ofMinutes(5))
                                    .catchUp(3));
                    assertThat(schedule(context, "weekly").orElseThrow().recurrence())
                            .contains(
                                    Recurrence.cron(Cron.parse("0 0 6 ? * 2", Cron.Dialect.QUARTZ), ZoneId.of("GMT+8"))
                                            .skipMissed()
                                            .overlap(Recurrence.Overlap.ALLOW));
                    assertThat(schedule(context, "daily").orElseThrow().recurrence())
                            .contains(Recurrence.cron("@daily", ZoneOffset.UTC));
                    assertThat(schedule(context, "sweep").orElseThrow().recurrence())
                            .contains(Recurrence.fixedDelay(Duration.ofSeconds(90)));
                });
    }

    @Test
    void aDashTurnsTheScheduleOff() {
        app.withBean(Ticker.class, Ticker::new)
                .withPropertyValues("tick.every=-")
                .run(context -> {
                    runDue(context);

                    assertThat(schedule(context, "RecurringTest.Ticker.tick")).isEmpty();
                });
    }

    @Test
    void isOrphanedOnceNoNodeDeclaresIt() {
        app.withBean(Ticker.class, Ticker::new)
                .withPropertyValues("tick.every=2s")
                .run(Apps::runDue);
        clock.advance(Duration.ofHours(1));

        app.withBean(Ticker.class, Ticker::new)
                .withPropertyValues("tick.every=-")
                .run(context -> {
                    runDue(context);

                    assertThat(schedule(context, "RecurringTest.Ticker.tick")
                                    .orElseThrow()
                                    .state())
                            .isEqualTo(ScheduleInfo.State.ORPHANED);
                    assertThat(ticks).isEmpty();
                });
    }

    private static Optional<ScheduleInfo> schedule(ApplicationContext context, String name) {
        return context.getBean(Duetime.class).admin().queue(name).schedules().find(name);
    }
}
