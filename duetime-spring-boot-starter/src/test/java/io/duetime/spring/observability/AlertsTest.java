package io.duetime.spring.observability;

import static io.duetime.spring.observability.Apps.MAIL;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.Limits;
import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.monitor.Alert;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.event.EventListener;

class AlertsTest {
    private static final TaskType<String> NOTHING = TaskType.of("nothing", String.class);

    private final TestClock clock = new TestClock();
    private final Inbox inbox = new Inbox();
    private final ApplicationContextRunner runner = Apps.at(clock).withBean(Inbox.class, () -> inbox);

    static class Pager {
        final List<String> pager = new CopyOnWriteArrayList<>();

        // sample: alert-listener
        @EventListener
        void onAlert(Alert alert) {
            if (alert.isFiring()) {
                pager.add(alert.subject() + ": " + alert.message());
            }
        }
        // end sample
    }

    @Test
    void noWorkerRepeatsAfterEachCoolDownAndResolvesOnce() {
        Pager pager = new Pager();
        runner.withBean(Pager.class, () -> pager).run(app -> {
            mails(app).schedule(Task.of("hello"));
            Stream.of(60, 1, 899, 1).forEach(seconds -> sampleAfter(app, ofSeconds(seconds)));
            startWorker(app);
            Apps.runDue(app);
            sampleAfter(app, ofSeconds(1));
            sampleAfter(app, ofMinutes(60));
        });

        assertThat(inbox.all()).containsExactly("FIRING NO_WORKER", "FIRING NO_WORKER", "RESOLVED NO_WORKER");
        assertThat(pager.pager)
                .containsExactly(
                        "mail: no live worker; due tasks: 1, the oldest for 61 s",
                        "mail: no live worker; due tasks: 1, the oldest for 961 s");
    }

    @Test
    void aTaskThatTheLastWorkerLeftInMidRunAlertsAlthoughNoneIsDue() {
        runner.run(app -> {
            LostWorker.leaveATaskInMidRun(app.getBean(Duetime.class), clock);
            sampleAfter(app, ofMinutes(5));
            sampleAfter(app, ofSeconds(60));
            sampleAfter(app, ofSeconds(1));
            DuetimeAlert alert = inbox.next();
            assertThat(alert.message()).isEqualTo("no live worker; tasks that lost theirs in mid-run: 1");
            assertThat(alert.at()).isEqualTo(clock.instant());

            runner.run(newcomer -> sampleAfter(newcomer, ofSeconds(1)));
            startWorker(app);
            Apps.runDue(app);
            Apps.sample(app);
            assertThat(inbox.next().toString()).startsWith("RESOLVED NO_WORKER").endsWith("live workers: 1");
        });
        assertThat(inbox.all()).isEmpty();
    }

    @Test
    void aCauseThatComesAndGoesFiresOncePerCoolDown() {
        runner.run(app -> {
            for (int i = 0; i < 5; i++) {
                mails(app).schedule(Task.of("hello").id("m"));
                sampleAfter(app, ofMinutes(2));
                mails(app).cancel("m");
                sampleAfter(app, ofSeconds(1));
            }
        });

        assertThat(inbox.all()).containsExactly("FIRING NO_WORKER", "RESOLVED NO_WORKER");
    }

    @Test
    void aLateBacklogIsNotResolvedByLosingItsWorkers() {
        runner.run(app -> {
            Worker worker = startWorker(app);
            Admin admin = app.getBean(Duetime.class).admin();
            admin.overrideLimits("mail", Limits.none().rate(1, Duration.ofHours(1)));
            mails(app).scheduleAll(List.of(Task.of("first"), Task.of("second")));
            clock.advance(ofMinutes(2));
            Apps.runDue(app);
            Apps.sample(app);
            worker.close();
            sampleAfter(app, ofSeconds(1));
            admin.pause("mail");
            sampleAfter(app, ofMinutes(60));
        });

        assertThat(inbox.all())
                .containsExactly(
                        "FIRING LATE_BACKLOG", "FIRING NO_WORKER", "RESOLVED LATE_BACKLOG", "RESOLVED NO_WORKER");
    }

    @Test
    void aTypeMayHaveItsOwnPatience() {
        runner.withPropertyValues("duetime.alerts.late-after-by-type.mail=1h").run(app -> {
            mails(app).schedule(Task.of("hello"));
            app.getBean(Duetime.class).queue(NOTHING).schedule(Task.of("hello"));
            sampleAfter(app, ofMinutes(59));

            assertThat(inbox.next().type()).isEqualTo("nothing");
        });

        assertThat(inbox.all()).isEmpty();
    }

    @Test
    void deathsDuringACoolDownAreReportedAfterIt() {
        runner.run(app -> {
            startWorker(app);
            killOne(app);
            assertThat(inbox.next())
                    .hasToString(
                            "FIRING DEAD_TASKS " + app.getBean(Duetime.class).namespace()
                                    + "/mail: died since the last alert: 1; dead now: 1");

            killOne(app);
            killOne(app);
            sampleAfter(app, ofMinutes(15));
            assertThat(inbox.next().message()).isEqualTo("died since the last alert: 2; dead now: 3");

            sampleAfter(app, ofMinutes(14));
            sampleAfter(app, ofMinutes(1));
            assertThat(inbox.next().message()).isEqualTo("no more tasks have died; dead now: 3");

            killOne(app);
            app.getBean(Duetime.class).admin().deleteAllDead("mail");
            Apps.sample(app);
        });

        assertThat(inbox.all()).containsExactly("FIRING DEAD_TASKS", "RESOLVED DEAD_TASKS");
    }

    @Test
    void anOverdueScheduleAlertsUntilItFires() {
        runner.run(app -> {
            mails(app).schedules().put("hourly", Recurrence.every(ofMinutes(60)), "hello");
            sampleAfter(app, ofMinutes(61));
            sampleAfter(app, ofMinutes(1));
            startWorker(app);
            Apps.runDue(app);
            Apps.sample(app);

            assertThat(inbox.next().message()).isEqualTo("a schedule is 120 s overdue");
        });

        assertThat(inbox.all()).containsExactly("RESOLVED OVERDUE_SCHEDULE");
    }

    @Test
    void aStuckHandlerAlerts() {
        Apps.on(SharedRedis.redisson(), SharedRedis.namespace())
                .withBean(Inbox.class, () -> inbox)
                .withPropertyValues("duetime.worker.manual-runs=false", "duetime.monitor.interval=100ms")
                .run(app -> {
                    try (var stuck = new StuckHandler(app.getBean(Duetime.class))) {
                        assertThat(inbox.next().toString())
                                .startsWith("FIRING STUCK_HANDLER")
                                .endsWith("stuck handlers: 1");
                    }
                });
    }

    @Test
    void instancesThatRaceAnnounceEachChangeOnce() {
        int rounds = 20;
        runner.run(first -> runner.run(second -> {
            for (int round = 0; round < rounds; round++) {
                mails(first).schedule(Task.of("hello").id("m"));
                clock.advance(ofMinutes(20));
                race(first, second);
                mails(first).cancel("m");
                race(first, second);
            }
        }));

        assertThat(inbox.all().stream().collect(Collectors.groupingBy(alert -> alert, Collectors.counting())))
                .isEqualTo(Map.of("FIRING NO_WORKER", (long) rounds, "RESOLVED NO_WORKER", (long) rounds));
    }

    @Test
    void canBeTurnedOff() {
        runner.withPropertyValues("duetime.alerts.enabled=false").run(app -> {
            mails(app).schedule(Task.of("hello"));
            sampleAfter(app, ofMinutes(2));
        });

        assertThat(inbox.all()).isEmpty();
    }

    private static void race(ApplicationContext first, ApplicationContext second) {
        CompletableFuture<Void> other = CompletableFuture.runAsync(() -> Apps.sample(second));
        Apps.sample(first);
        other.join();
    }

    private void sampleAfter(ApplicationContext app, Duration time) {
        clock.advance(time);
        Apps.sample(app);
    }

    private static void killOne(ApplicationContext app) {
        mails(app).schedule(Task.of(""));
        Apps.runDue(app);
        Apps.sample(app);
    }

    private static Worker startWorker(ApplicationContext app) {
        return app.getBean(Duetime.class)
                .worker()
                .handle(MAIL, (text, context) -> {
                    if (text.isEmpty()) {
                        throw TaskSignal.giveUp("nothing to send");
                    }
                })
                .start();
    }

    private static TaskQueue<String> mails(ApplicationContext app) {
        return app.getBean(Duetime.class).queue(MAIL);
    }
}
