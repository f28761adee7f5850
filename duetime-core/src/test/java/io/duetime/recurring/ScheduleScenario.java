package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nodes that share a test clock, which starts on Monday 2026-01-05 at 10:00 UTC, and that run only when told to. */
abstract class ScheduleScenario {
    static final TaskType<String> REPORT = TaskType.of("report", String.class);
    static final Instant START = Instant.parse("2026-01-05T10:00:00Z");
    static final Duration MINUTE = Duration.ofMinutes(1);
    static final Duration HOUR = Duration.ofHours(1);
    /** Handlers move the clock, which must not cost them their lease. */
    static final HandlerOptions OPTIONS = HandlerOptions.defaults().lease(Duration.ofDays(30));

    record Run(String payload, TaskContext context) {}

    @RegisterExtension
    final Fixture fixture = new Fixture();

    final TestClock clock = fixture.clock;
    final List<Run> runs = new CopyOnWriteArrayList<>();
    private final List<Duetime> nodes = new ArrayList<>();

    final Duetime node = newNode();
    final Admin admin = node.admin();
    final Schedules<String> schedules = node.queue(REPORT).schedules();

    /** What the handler does once it has noted its run. */
    volatile Handler<String> behaviour = (payload, context) -> {};

    ScheduleScenario() {
        clock.set(START);
    }

    final Duetime newNode() {
        Duetime added = fixture.manual();
        nodes.add(added);
        return added;
    }

    Worker.Builder worker(Duetime on) {
        return worker(on, OPTIONS);
    }

    Worker.Builder worker(Duetime on, HandlerOptions options) {
        return on.worker().handle(REPORT, options, (payload, context) -> {
            runs.add(new Run(payload, context));
            behaviour.handle(payload, context);
        });
    }

    /** Moves the clock to each time in turn, and has every node run what is due. */
    void runAt(String... times) {
        for (String time : times) {
            runAt(at(time));
        }
    }

    void runAt(Instant time) {
        clock.set(time);
        nodes.stream().filter(one -> !one.workers().isEmpty()).forEach(one -> one.runDue(PATIENCE));
    }

    void runEvery(Duration step, String until) {
        while (clock.instant().isBefore(at(until))) {
            runAt(clock.instant().plus(step));
        }
    }

    /** Has the first run wait for this time to finish, as a task does that is snoozed or to be retried. */
    void firstRunLastsUntil(String time) {
        behaviour = (payload, context) -> {
            if (runs.size() == 1) {
                throw TaskSignal.snooze(Duration.between(clock.instant(), at(time)));
            }
        };
    }

    ScheduleInfo info(String name) {
        return schedules.find(name).orElseThrow();
    }

    List<Instant> instants() {
        return runs.stream().map(run -> run.context().dueAt()).toList();
    }

    List<Instant> instantsOf(String schedule) {
        return runs.stream()
                .map(Run::context)
                .filter(context -> context.scheduleName().orElseThrow().equals(schedule))
                .map(TaskContext::dueAt)
                .toList();
    }

    List<String> payloads() {
        return runs.stream().map(Run::payload).toList();
    }

    static Instant at(String timeOfDay) {
        return START.atZone(ZoneOffset.UTC).with(LocalTime.parse(timeOfDay)).toInstant();
    }

    static List<Instant> times(String... timesOfDay) {
        return Stream.of(timesOfDay).map(ScheduleScenario::at).toList();
    }

    static Recurrence cron(String expression) {
        return Recurrence.cron(expression, ZoneOffset.UTC);
    }
}
