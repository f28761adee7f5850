package io.duetime.format;

import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.format.EveryFeature.DYING;
import static io.duetime.format.EveryFeature.FAIR;
import static io.duetime.format.EveryFeature.MEMBER;
import static io.duetime.format.EveryFeature.ORDERED;
import static io.duetime.format.EveryFeature.PAY;
import static io.duetime.format.EveryFeature.RECORDED;
import static io.duetime.format.EveryFeature.SHARDED;
import static io.duetime.format.EveryFeature.SHIP;
import static io.duetime.format.EveryFeature.URGENT;
import static io.duetime.format.EveryFeature.WORKDAY;
import static io.duetime.format.EveryState.START;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.duetime.Admin;
import io.duetime.AuditEntry;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.CalendarInfo;
import io.duetime.DeadHandlerStats;
import io.duetime.Duetime;
import io.duetime.FinalStepInfo;
import io.duetime.GroupBlock;
import io.duetime.GroupInfo;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.RunRecord;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleInfo.CalendarState;
import io.duetime.ScheduleOutcome;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskEvent.Kind;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.WorkerInfo;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.KeyDump;
import io.duetime.testsupport.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Data that release 0.2.0 stored must open whole. Never change the fixture, nor what is expected of it. */
class FormatTwoTest {
    private static final Path STORED = Path.of("src/test/resources/io/duetime/format/format-2.txt");
    private static final Instant FIRST_WORKDAY = Instant.parse("2030-01-02T09:00:00Z");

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
    private final Queue<String> told = new ConcurrentLinkedQueue<>();

    @Test
    void theReleasedFixtureOpensAndRunsToItsEnd() throws IOException {
        opensAndRunsToItsEnd(Files.readAllLines(STORED));
    }

    /** Also leaves today's dump in target, from where the next format's fixture can be copied. */
    @Test
    void soDoesWhatIsStoredToday() throws Exception {
        List<String> today = EveryFeature.dump(fixture.privateServer());
        Files.write(Path.of("target").resolve(STORED.getFileName()), today);
        opensAndRunsToItsEnd(today);
    }

    private void opensAndRunsToItsEnd(List<String> dump) {
        KeyDump.load(dump, server);
        String lostWorker = loseTheWorkerJustNow();
        fixture.clock.set(START);
        checkPrioritiesAndDebounce();
        checkFairGroups();
        checkOrderedGroups();
        checkSchedules();
        checkBatches();
        checkFollowUpsAndDeaths();
        checkHistory();
        checkRegistryAndAuditLog(lostWorker);

        runToTheEnd();

        checkRuns();
        assertThat(duetime.batches().listUnfinished(null, 100).items()).isEmpty();
        assertThat(batch("failed").state()).isEqualTo(BatchState.COMPLETED);
        assertThat(admin.stats(PAY.name()).relay().orElseThrow().waiting()).isZero();
        assertThat(admin.types()).map(admin::stats).allMatch(stats -> stats.waiting() + stats.running() == 0);
        assertThat(duetime.queue(FAIR).groups(null, 10).items())
                .as("only a group's own limits outlast its tasks")
                .extracting(GroupInfo::name)
                .containsExactly("busy", "rated");
        assertThat(duetime.queue(ORDERED).groups(null, 10).items()).isEmpty();
    }

    /** Presence goes by Redis's own clock. Left as dumped, the worker would be forgotten once the dump is an hour old. */
    private String loseTheWorkerJustNow() {
        String presence = server.call("KEYS", "*:presence").texts().get(0);
        String worker = server.call("ZRANGE", presence, 0, 0).texts().get(0);
        server.call("ZADD", presence, (System.currentTimeMillis() - 1000) * 1000, worker);
        return worker;
    }

    private void checkPrioritiesAndDebounce() {
        TaskQueue<String> urgent = duetime.queue(URGENT);
        assertThat(admin.stats(URGENT.name()).dueByPriority())
                .containsEntry(5, 1L)
                .containsEntry(9, 1L);
        urgent.schedule(Task.of("debounced again").id("debounced").debounce(ofMinutes(20), ofHours(1)));
        assertThat(urgent.find("debounced").flatMap(TaskInfo::nextRunAt))
                .as("the end of the stored series")
                .contains(START.plus(ofMinutes(15)));
    }

    private void checkFairGroups() {
        TaskQueue<String> fair = duetime.queue(FAIR);
        assertThat(fair.group("paused").counts().blockedBy()).contains(GroupBlock.PAUSED);
        assertThat(fair.group("resting").counts().pausedUntil()).contains(START.plus(ofMinutes(30)));
        assertThat(fair.group("rated").counts())
                .returns(Limits.none().rate(1, ofMinutes(10)), GroupInfo::limits)
                .returns(Optional.of(START.plus(ofMinutes(10))), GroupInfo::nextStartAt);
        assertThat(fair.group("busy").counts())
                .returns(1L, GroupInfo::running)
                .returns(Optional.of(GroupBlock.CONCURRENCY_LIMIT), GroupInfo::blockedBy);
        assertThat(fair.group("plain").counts().limits())
                .isEqualTo(Limits.none().concurrency(2));
        assertThat(fair.group("plain").list(null, 10).items())
                .extracting(TaskInfo::id)
                .containsExactly("plain high", "plain low", "retries with a step");
        assertThat(fair.schedule(Task.of("again").id("rated 1").group("rated")).outcome())
                .isEqualTo(ScheduleOutcome.EXISTS);
    }

    private void checkOrderedGroups() {
        TaskQueue<String> ordered = duetime.queue(ORDERED);
        assertThat(ordered.group("stopped").counts().pausedByDeathOf()).contains("dies, stopped 1");
        assertThat(ordered.group("retried").find("retried 2").flatMap(TaskInfo::blockedBy))
                .contains(GroupBlock.EARLIER_TASK);
        assertThat(ordered.group("busy").counts().running()).isEqualTo(1);
    }

    private void checkSchedules() {
        assertThat(duetime.calendars().find("cn").flatMap(CalendarInfo::calendar))
                .contains(EveryFeature.CALENDAR);
        assertThat(duetime.calendars().find("declared").orElseThrow().isDeclared())
                .isTrue();
        Schedules<String> onWorkdays = duetime.queue(WORKDAY).schedules();
        assertThat(onWorkdays.find("daily").flatMap(ScheduleInfo::nextAt)).contains(FIRST_WORKDAY);
        assertThat(onWorkdays.find("missing").flatMap(ScheduleInfo::calendarState))
                .contains(CalendarState.MISSING);
        ScheduleInfo sharded =
                duetime.queue(SHARDED).schedules().find("sharded").orElseThrow();
        assertThat(sharded.finalStepType()).contains("step");
        assertThat(sharded.unfinishedIds()).hasSize(2);
    }

    private void checkBatches() {
        assertThat(duetime.batches().list(null, 100).items())
                .extracting(BatchInfo::id, BatchInfo::state, BatchInfo::total, BatchInfo::unfinished)
                .containsExactly(
                        tuple("unreviewed", BatchState.RUNNING, 1L, 0L),
                        tuple("open", BatchState.OPEN, 1L, 1L),
                        tuple("cancelling", BatchState.CANCELLING, 1L, 1L),
                        tuple("cancelled", BatchState.CANCELLED, 1L, 0L),
                        tuple("failed", BatchState.FAILED, 1L, 0L),
                        tuple("step waits", BatchState.COMPLETED, 0L, 0L),
                        tuple("completed", BatchState.COMPLETED, 1L, 0L),
                        tuple("running", BatchState.RUNNING, 2L, 1L));
        assertThat(batch("step waits").then().map(FinalStepInfo::state)).contains(FinalStepInfo.State.UNFINISHED);
        assertThat(batch("failed").awaitsReplays()).isTrue();
        assertThat(duetime.batches().deadMembers("failed", null, 10).items())
                .map(dead -> dead.task().id())
                .containsExactly("dies, failed 1");
    }

    private void checkFollowUpsAndDeaths() {
        assertThat(admin.stats(PAY.name()).relay().orElseThrow().oldestPostedAt())
                .contains(START);
        assertThat(admin.stats(SHIP.name()).followUpClashes()).isEqualTo(1);
        assertThat(admin.stats(DYING.name()).deadHandler().orElseThrow())
                .returns(1L, DeadHandlerStats::told)
                .returns(3L, DeadHandlerStats::pending)
                .returns(Optional.of(START.plus(ofMinutes(5))), DeadHandlerStats::nextRetryAt);
    }

    private void checkHistory() {
        TaskQueue<String> recorded = duetime.queue(RECORDED);
        assertThat(recorded.result("noted", String.class)).contains("closed");
        assertThat(latestRun("noted").log()).map(RunRecord.LogLine::text).containsExactly("refund 42 sent");
        assertThat(latestRun("holds, recorded").progress().map(RunRecord.Progress::done))
                .contains(40L);
        assertThat(recorded.history("withdrawn").events())
                .extracting(TaskEvent::kind, TaskEvent::actor)
                .containsExactly(tuple(Kind.SCHEDULED, Optional.empty()), tuple(Kind.CANCELLED, Optional.of("李")));
        assertThat(admin.stats(RECORDED.name()).history().orElseThrow().maxBytes())
                .isEqualTo(1 << 20);
        assertThat(duetime.queue(FAIR).searchHistory("rated 1").found())
                .map(history -> history.group().orElseThrow())
                .containsExactly("rated");
    }

    private void checkRegistryAndAuditLog(String worker) {
        assertThat(admin.types())
                .containsExactlyInAnyOrderElementsOf(
                        EveryFeature.TYPES.stream().map(TaskType::name).toList());
        assertThat(admin.lostWorkers())
                .extracting(WorkerInfo::id, lost -> lost.version().isPresent())
                .containsExactly(tuple(worker, true));
        assertThat(admin.auditLog().list(null, 10).items())
                .extracting(AuditEntry::at, AuditEntry::actor, AuditEntry::details, AuditEntry::ids)
                .containsExactly(tuple(START, "李", Map.of("type", "recorded"), List.of("withdrawn")));
    }

    private void runToTheEnd() {
        assertThat(EveryFeature.openBatch(duetime).submit().repeated()).isEqualTo(1);
        Worker.Builder worker =
                duetime.worker().onDead(DYING, death -> told.add(death.task().id() + " " + death.attempt()));
        EveryFeature.TYPES.forEach(
                type -> worker.handle(type, HandlerOptions.defaults().concurrency(1), this::note));
        worker.start();
        duetime.runDue(PATIENCE);
        assertThat(ran)
                .as("what pauses, limits and earlier tasks hold back")
                .doesNotContain("paused 1", "resting 1", "rated 2", "fair 2", "stopped 2", "retried 2", "ordered 2");

        duetime.queue(FAIR).group("paused").resume();
        assertThat(admin.replayAllDead(ORDERED.name())).isEqualTo(1);
        assertThat(admin.replayAllDead(MEMBER.name())).isEqualTo(1);
        for (int minute = 0; minute < 35; minute++) {
            fixture.advanceAndRun(duetime, ofMinutes(1));
        }
        fixture.clock.set(FIRST_WORKDAY);
        duetime.runDue(PATIENCE);
    }

    private void checkRuns() {
        List<List<String>> sequences = List.of(
                List.of("high", "middle", "low", "debounced again"),
                List.of("plain high", "plain low", "retries with a step, which is kept", "occurrence"),
                List.of("successor"),
                List.of("fair 2"),
                List.of("paused 1", "rated 2", "resting 1"),
                List.of("before groups"),
                List.of("dies, stopped 1", "stopped 2"),
                List.of("dies, replayed 1", "replayed 2"),
                List.of("retries, retried 1", "retried 2"),
                List.of("holds, ordered 1", "ordered 2"),
                List.of("workday"),
                List.of("moved"),
                List.of("shard 1 of 3"),
                List.of("shard 2 of 3", "after shards"),
                List.of("open 1"),
                List.of("open 2", "open, then"),
                List.of("running 2", "running, then"),
                List.of("dies, failed 1", "failed, then"),
                List.of("unreviewed, orElse", "cancelling, orElse", "step waits, then"),
                List.of("on its way", "delivered"),
                List.of("taken"),
                List.of("holds, recorded"));
        assertThat(ran)
                .containsExactlyInAnyOrderElementsOf(
                        sequences.stream().flatMap(List::stream).toList());
        sequences.forEach(sequence -> assertThat(ran).containsSubsequence(sequence));
        assertThat(told).containsExactlyInAnyOrder("dies, told again 2", "dies, held 1", "dies, pending 1");
    }

    private void note(String text, TaskContext context) throws Exception {
        ran.add(
                switch (text) {
                    case "retries with a step" ->
                        context.once("charge", String.class, () -> "ran again")
                                        .equals("receipt for " + context.idempotencyKey())
                                ? text + ", which is kept"
                                : text + ", which is lost";
                    case "shard" -> context.shard().toString();
                    default -> text;
                });
    }

    private BatchInfo batch(String id) {
        return duetime.batches().find(id).orElseThrow();
    }

    private RunRecord latestRun(String id) {
        return duetime.queue(RECORDED)
                .history(id)
                .latest()
                .flatMap(TaskEvent::run)
                .orElseThrow();
    }
}
