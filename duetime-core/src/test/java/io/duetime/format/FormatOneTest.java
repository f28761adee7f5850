package io.duetime.format;

import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.format.EveryState.JOBS;
import static io.duetime.format.EveryState.PAUSED;
import static io.duetime.format.EveryState.SPREAD;
import static io.duetime.format.EveryState.START;
import static io.duetime.format.EveryState.TICKS;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Admin;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.Limits;
import io.duetime.Recurrence;
import io.duetime.RunInfo;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleInfo.State;
import io.duetime.ScheduleOutcome;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.KeyDump;
import io.duetime.testsupport.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Data that the first release stored must open whole. Never change the fixture, nor what is expected of it. */
class FormatOneTest {
    private static final Path STORED = Path.of("src/test/resources/io/duetime/format/format-1.txt");

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();
    private final Duetime duetime = fixture.on(
            fixture.clientOf(server),
            builder -> builder.namespace(EveryState.NAMESPACE)
                    .testClock(fixture.clock)
                    .manualRuns());
    private final Admin admin = duetime.admin();
    private final Queue<String> ran = new ConcurrentLinkedQueue<>();

    @Test
    void theReleasedFixtureOpensAndRunsToItsEnd() throws IOException {
        KeyDump.load(Files.readAllLines(STORED), server);
        opensAndRunsToItsEnd();
        assertThat(ran).as("the spread's hash").contains("spread tick at 2030-01-01T01:06:01.619Z");
    }

    @Test
    void soDoesWhatIsStoredToday() throws InterruptedException {
        KeyDump.load(EveryState.dump(fixture.privateServer()), server);
        opensAndRunsToItsEnd();
    }

    private void opensAndRunsToItsEnd() {
        fixture.clock.set(START);
        checkTasks();
        checkSchedulesAndSwitches();

        duetime.worker()
                .handle(JOBS, this::note)
                .handle(SPREAD, this::note)
                .handle(PAUSED, this::note)
                .handle(TICKS, this::note)
                .start();
        admin.resume("paused");
        assertThat(admin.replayAllDead("job")).isEqualTo(1);
        duetime.runDue(PATIENCE);
        assertThat(ran).as("the rate limit's permits are spent").containsExactlyInAnyOrder("paused", "dead");
        for (int minute = 0; minute < 75; minute++) {
            fixture.advanceAndRun(duetime, Duration.ofMinutes(1));
        }

        assertThat(ran)
                .map(run -> run.replaceAll("^(spread tick).*", "$1"))
                .containsExactlyInAnyOrder(
                        "paused",
                        "dead",
                        "hold running",
                        "successor",
                        "retrying, with its step and key",
                        "waiting for 甲",
                        "spread",
                        "spread",
                        "spread",
                        "spread",
                        "spread",
                        "spread",
                        "hold tick",
                        "hold tick",
                        "hold tick",
                        "cron at 2030-01-01T00:30:00Z",
                        "spread tick");
        assertThat(duetime.queue(JOBS).find("expiring").orElseThrow().deadReason())
                .contains(DeadReason.EXPIRED);
        assertThat(duetime.queue(TICKS).schedules().list(null, 10).items())
                .extracting(ScheduleInfo::state)
                .containsExactly(State.ACTIVE, State.ORPHANED, State.ACTIVE, State.PAUSED, State.ENDED);
        assertThat(admin.types())
                .map(admin::stats)
                .allMatch(stats -> stats.waiting() + stats.running() + stats.kept() == 0);
    }

    private void checkTasks() {
        TaskQueue<String> jobs = duetime.queue(JOBS);
        Function<String, TaskInfo> task = id -> jobs.find(id).orElseThrow();
        assertThat(task.apply("waiting").nextRunAt()).contains(START.plusSeconds(600));
        assertThat(task.apply("waiting").expiresAt()).contains(START.plusSeconds(86_400));
        assertThat(task.apply("retrying").lastError().orElseThrow()).contains("retry after");
        assertThat(task.apply("running").owner()).isPresent();
        assertThat(task.apply("cancelled").isCancelled()).isTrue();
        assertThat(task.apply("followed").successorDueAt()).contains(START);
        assertThat(task.apply("dead").deadReason()).contains(DeadReason.GAVE_UP);
        assertThat(jobs.schedule(Task.of("again").id("kept")).outcome()).isEqualTo(ScheduleOutcome.EXISTS);
        assertThat(admin.recentRuns("job"))
                .extracting(RunInfo::id)
                .containsExactlyInAnyOrder("retrying", "dead", "kept");
        assertThat(admin.list(SPREAD.name(), TaskState.WAITING, null, 10).items())
                .hasSize(6)
                .allMatch(waiting -> duetime.queue(SPREAD).find(waiting.id()).isPresent());
    }

    private void checkSchedulesAndSwitches() {
        assertThat(admin.types()).containsExactly("job", "paused", "tick", SPREAD.name());
        assertThat(admin.stats("paused").isPaused()).isTrue();
        assertThat(admin.stats(SPREAD.name()).partitions()).isEqualTo(3);
        assertThat(admin.stats(SPREAD.name()).limits())
                .isEqualTo(Limits.none().rate(3, Duration.ofMinutes(1)).concurrency(6));
        assertThat(admin.stats("job").total(TypeStats.Total.STARTED)).isEqualTo(6);
        Recurrence cron =
                Recurrence.cron("0 30 8 * * *", ZoneId.of("Asia/Shanghai")).catchUp(5);
        assertThat(duetime.queue(TICKS).schedules().put("cron", cron, "cron"))
                .isEqualTo(Schedules.PutOutcome.UNCHANGED);
    }

    private void note(String text, TaskContext context) throws Exception {
        ran.add(
                switch (text) {
                    case "retrying" ->
                        context.once("charge", String.class, () -> "ran again")
                                        .equals("receipt for " + context.idempotencyKey())
                                ? "retrying, with its step and key"
                                : "retrying, without";
                    case "waiting" -> "waiting for " + context.headers().get("tenant");
                    case "cron", "spread tick" -> text + " at " + context.dueAt();
                    default -> text;
                });
    }
}
