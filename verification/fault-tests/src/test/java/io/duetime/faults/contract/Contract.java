package io.duetime.faults.contract;

import static io.duetime.faults.contract.Rig.JOB;
import static io.duetime.faults.contract.Rig.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.CalendarInfo;
import io.duetime.CancelOutcome;
import io.duetime.DeadHandlerStats;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.Recurrence;
import io.duetime.RescheduleOutcome;
import io.duetime.RetryPolicy;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats.Total;
import io.duetime.WorkCalendar;
import io.duetime.testsupport.TestClock;
import io.duetime.testsupport.Topology;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/** What must hold on every set-up. Between them, these tests call every script. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class Contract {
    static final TaskType<String> SPREAD = JOB.partitions(6);

    @RegisterExtension
    final Rig rig = new Rig();

    Topology topology;
    RedissonClient client;

    abstract Topology start();

    Duetime.Builder configure(Duetime.Builder builder) {
        return builder;
    }

    @BeforeAll
    void connect() {
        topology = start();
        client = topology.newClient();
    }

    @AfterAll
    void disconnect() {
        client.shutdown(0, 2, TimeUnit.SECONDS);
        topology.close();
    }

    @Test
    void eachTaskRunsOnceAndNeverEarlyWithNoPolling() {
        Queue<TaskContext> runs = new ConcurrentLinkedQueue<>();
        for (int worker = 0; worker < 2; worker++) {
            live().worker()
                    .fallbackPoll(Duration.ofHours(1))
                    .handle(
                            SPREAD,
                            HandlerOptions.defaults().lease(Duration.ofHours(1)),
                            (text, context) -> runs.add(context))
                    .start();
        }
        Duetime producer = live();
        producer.queue(JOB)
                .scheduleAll(Rig.tasks(300).stream()
                        .map(task -> task.after(Duration.ofMillis(300)))
                        .toList());

        Rig.awaitCompleted(producer, 300);
        assertThat(runs)
                .allMatch(run -> !run.startedAt().isBefore(run.dueAt()))
                .extracting(TaskContext::id)
                .hasSize(300)
                .doesNotHaveDuplicates();
        assertThat(producer.admin().workers()).hasSize(2);
        assertThat(producer.admin().types()).containsExactly("job");
        assertThat(producer.admin().recentRuns("job")).hasSize(100);
    }

    @Test
    void ofRacingClientsOneCreatesAnId() {
        List<TaskQueue<String>> queues =
                Stream.generate(() -> live().queue(SPREAD)).limit(4).toList();
        for (Task<String> task : Rig.tasks(20)) {
            List<CompletableFuture<ScheduleResult>> race =
                    queues.stream().map(queue -> queue.scheduleAsync(task)).toList();
            assertThat(race).extracting(result -> result.join().outcome()).containsOnlyOnce(ScheduleOutcome.CREATED);
        }
    }

    @Test
    void aTaskIsReplacedMovedListedAndCancelled() {
        TestClock clock = new TestClock();
        Duetime duetime = manual(clock);
        TaskQueue<String> queue = duetime.queue(SPREAD);
        Instant later = clock.instant().plusSeconds(90).plusNanos(123_456_000);
        queue.schedule(Task.of("first").id("订单{1}"));

        assertThat(queue.schedule(Task.of("second").id("订单{1}").replacing()).outcome())
                .isEqualTo(ScheduleOutcome.REPLACED);
        assertThat(queue.reschedule("订单{1}", later)).isEqualTo(RescheduleOutcome.MOVED);
        assertThat(duetime.admin().list("job", TaskState.WAITING, null, 10).items())
                .extracting(TaskInfo::dueAt)
                .containsExactly(later);
        assertThat(duetime.admin().forecast("job", Duration.ofMinutes(1), 2)).containsExactly(0L, 1L);
        assertThat(queue.cancel("订单{1}")).isEqualTo(CancelOutcome.CANCELLED);
        assertThat(queue.find("订单{1}")).isEmpty();
    }

    @Test
    void aFailingTaskKeepsItsStepsThroughRetryDeathAndReplay() {
        TestClock clock = new TestClock();
        Duetime duetime = manual(clock);
        AtomicInteger steps = new AtomicInteger();
        duetime.worker()
                .handle(SPREAD, HandlerOptions.defaults().retry(RetryPolicy.delays(Duration.ZERO)), (text, context) -> {
                    context.once("charge", steps::incrementAndGet);
                    throw new IOException("down");
                })
                .start();
        duetime.queue(SPREAD).schedule(Task.of("text").id("id"));
        duetime.runDue(PATIENCE);

        assertThat(duetime.queue(SPREAD).find("id").orElseThrow().attempts()).isEqualTo(2);
        assertThat(duetime.admin().replayAllDead("job")).isEqualTo(1);
        duetime.runDue(PATIENCE);
        assertThat(steps).hasValue(1);
        assertThat(Rig.total(duetime, Total.STARTED)).isEqualTo(4);
        assertThat(duetime.admin().deleteAllDead("job")).isEqualTo(1);
    }

    @Test
    void schedulesFireUnderLimitsAndCanBePausedTriggeredAndRemoved() {
        TestClock clock = new TestClock();
        Duetime duetime = manual(clock);
        Recurrence hourly = Recurrence.every(Duration.ofHours(1));
        duetime.worker()
                .handle(SPREAD.keepCompleted(Duration.ofMinutes(1)), (text, context) -> {})
                .declare(SPREAD, "declared", hourly, "text")
                .start();
        duetime.admin()
                .overrideLimits(
                        "job", Limits.none().rate(6, Duration.ofSeconds(1)).concurrency(6));
        Schedules<String> schedules = duetime.queue(SPREAD).schedules();
        schedules.put("own", hourly, "text");
        Runnable anHourPasses = () -> {
            clock.advance(Duration.ofHours(1));
            duetime.runDue(PATIENCE);
        };

        schedules.pause("own");
        anHourPasses.run();
        schedules.resume("own");
        anHourPasses.run();
        anHourPasses.run();
        schedules.trigger("own");

        assertThat(schedules.list(null, 10).items())
                .extracting(ScheduleInfo::name)
                .containsExactly("declared", "own");
        assertThat(schedules.find("own").orElseThrow().occurrences()).isGreaterThanOrEqualTo(2);
        assertThat(Rig.total(duetime, Total.COMPLETED)).isGreaterThanOrEqualTo(3);
        assertThat(schedules.remove("own")).isTrue();
    }

    @Test
    void aCalendarReachesTheSchedulesOfAllPartitions() {
        TestClock clock = new TestClock(Instant.parse("2030-01-04T12:00:00Z"));
        LocalDate saturday = LocalDate.parse("2030-01-05");
        Duetime duetime = manual(clock);
        Schedules<String> schedules = duetime.queue(SPREAD).schedules();
        Recurrence atNine = Recurrence.cron("0 0 9 * * *", ZoneOffset.UTC).onWorkdays("cn");
        duetime.calendars().put("cn", WorkCalendar.mondayToFriday());
        schedules.putAll(IntStream.range(0, 30)
                .mapToObj(i -> Schedule.of("daily-" + i, atNine, "text"))
                .toList());
        duetime.worker()
                .handle(SPREAD, (text, context) -> {})
                .declareCalendar("declared", WorkCalendar.mondayToFriday())
                .start();

        manual(clock).calendars().put("cn", WorkCalendar.mondayToFriday().workdays(List.of(saturday)));
        for (int day = 0; day < 2; day++) {
            clock.set(saturday.plusDays(day).atTime(9, 0).toInstant(ZoneOffset.UTC));
            duetime.runDue(PATIENCE);
            assertThat(Rig.total(duetime, Total.COMPLETED)).isEqualTo(30);
        }

        assertThat(duetime.calendars().remove("cn")).isTrue();
        assertThat(duetime.calendars().list()).extracting(CalendarInfo::name).containsExactly("declared");
        assertThat(duetime.calendars().uses()).singleElement().matches(use -> use.isMissing() && use.schedules() == 30);
        assertThat(duetime.admin().stats("job").nextOccurrenceAt()).isEmpty();
    }

    @Test
    void aDeadHandlerIsToldOfEachDeathAndRetries() {
        TestClock clock = new TestClock();
        Duetime duetime = manual(clock);
        Queue<String> told = new ConcurrentLinkedQueue<>();
        HandlerOptions options = HandlerOptions.defaults().retry(RetryPolicy.delays(Duration.ofMinutes(1)));
        duetime.worker()
                .handle(SPREAD, HandlerOptions.defaults().retry(RetryPolicy.none()), (text, context) -> {
                    throw new IOException("down");
                })
                .start();
        duetime.queue(SPREAD).schedule(Task.of("before"));
        duetime.runDue(PATIENCE);
        duetime.worker()
                .onDead(SPREAD, options, death -> {
                    if (death.attempt() == 1) {
                        throw new IOException("down too");
                    }
                    told.add(death.task().id());
                })
                .start();
        duetime.queue(SPREAD).scheduleAll(Rig.tasks(20));
        duetime.queue(SPREAD).schedule(Task.of("text").id("deleted"));
        duetime.runDue(PATIENCE);

        duetime.admin()
                .deleteDead(
                        "job",
                        duetime.queue(SPREAD)
                                .find("deleted")
                                .orElseThrow()
                                .deadKey()
                                .orElseThrow());
        clock.advance(Duration.ofMinutes(1));
        duetime.runDue(PATIENCE);

        assertThat(told).hasSize(20).doesNotHaveDuplicates();
        assertThat(duetime.admin().stats("job").deadHandler().orElseThrow())
                .extracting(DeadHandlerStats::told, DeadHandlerStats::missed, DeadHandlerStats::pending)
                .containsExactly(20L, 1L, 0L);
    }

    @Nested
    class Groups extends GroupContract {
        Groups() {
            super(Contract.this);
        }
    }

    @Nested
    class History extends HistoryContract {
        History() {
            super(Contract.this);
        }
    }

    @Nested
    class Flows extends FlowContract {
        Flows() {
            super(Contract.this);
        }
    }

    Duetime live() {
        return rig.duetime(client, this::configure);
    }

    Duetime manual(TestClock clock) {
        return rig.duetime(
                client, builder -> configure(builder).testClock(clock).manualRuns());
    }
}
