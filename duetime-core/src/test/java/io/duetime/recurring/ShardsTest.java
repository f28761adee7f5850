package io.duetime.recurring;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.Shard;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskInfo;
import io.duetime.TaskSignal;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.RawPartition;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.internal.store.turns.Turns;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardsTest {
    private static final TaskType<String> SETTLE =
            TaskType.of("settle", String.class).codec(PayloadCodec.text());
    private static final TaskType<String> REPORT = TaskType.of("report", String.class);
    private static final Recurrence DAILY = Recurrence.every(ofDays(1));
    private static final Schedule<String> NIGHTLY =
            Schedule.of("nightly", DAILY, "all").shards(8).then(REPORT, "done");

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final List<TaskContext> runs = new CopyOnWriteArrayList<>();
    private final List<TaskContext> reports = new CopyOnWriteArrayList<>();
    private Duetime duetime = fixture.manual();
    private TaskType<String> type = SETTLE;

    @Test
    void theSampleOfTheManual() {
        // sample: schedules-shards
        Schedule<String> nightly = Schedule.of("nightly", Recurrence.cron("0 0 2 * * *", ZoneOffset.UTC), "EUR")
                .shards(8)
                .then(REPORT, "settlement");
        duetime.worker()
                .handle(SETTLE, (currency, context) -> {
                    Shard shard = context.shard();
                    settleAccountsWhere("id % " + shard.count() + " = " + shard.index(), context);
                })
                .declare(SETTLE, nightly)
                .start();
        // end sample
        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, ofDays(1));

        assertThat(runs).extracting(TaskContext::shard).containsExactlyInAnyOrderElementsOf(shardsOf(8));
        assertThat(duetime.admin().stats("report").waiting()).isEqualTo(1);
        assertThat(info().shards()).isEqualTo(8);
        assertThat(info().finalStepType()).contains("report");
        assertThat(info().payload()).asString().isEqualTo("EUR");
    }

    @Test
    void aShardThatIsRetriedAfterMidnightKeepsTheTimeAndHoldsBackTheFinalStep() {
        Instant time = fixture.clock.instant().plus(ofDays(1));
        start(NIGHTLY, (text, context) -> {
            if (context.shard().index() == 3 && context.attempt() == 1) {
                throw TaskSignal.retryAfter(ofHours(30));
            }
        });
        fixture.advanceAndRun(duetime, ofDays(1));
        assertThat(reports).isEmpty();
        assertThat(info().lastOutcome()).isEmpty();
        assertThat(info().unfinishedIds()).hasSize(1);
        assertThat(duetime.queue(type).find(info().unfinishedId().orElseThrow()).flatMap(TaskInfo::shard))
                .contains(Shard.of(3, 8));

        fixture.advanceAndRun(duetime, ofDays(1));
        fixture.advanceAndRun(duetime, ofHours(6));

        assertThat(runs).hasSize(9).extracting(TaskContext::dueAt).containsOnly(time);
        assertThat(runs.stream().map(TaskContext::idempotencyKey).distinct()).hasSize(8);
        assertThat(runs).allMatch(run -> run.scheduleName().orElseThrow().equals("nightly"));
        assertThat(reports).extracting(TaskContext::dueAt).containsExactly(time);
        assertThat(info().occurrences()).isEqualTo(1);
        assertThat(info().skipped()).isEqualTo(1);
        assertThat(info().lastOutcome()).contains(RunOutcome.COMPLETED);
    }

    @Test
    void aReplayAfterTheCountHasChangedStillSeesItsOwn() {
        start(NIGHTLY, this::killShardSixOnce);
        fixture.advanceAndRun(duetime, ofDays(1));
        assertThat(info().lastOutcome()).contains(RunOutcome.DEAD);

        schedules().putAll(List.of(NIGHTLY.shards(4)));
        replayTheDead();
        duetime.runDue(PATIENCE);
        assertThat(runs.get(8).shard()).isEqualTo(Shard.of(6, 8));
        assertThat(reports).isEmpty();

        fixture.advanceAndRun(duetime, ofDays(1));
        assertThat(runs.subList(9, runs.size()))
                .extracting(TaskContext::shard)
                .containsExactlyInAnyOrderElementsOf(shardsOf(4));
        assertThat(reports).hasSize(1);
    }

    @Test
    void aShardThatIsReplayedInTimeIsWaitedFor() {
        start(NIGHTLY, (text, context) -> {
            killShardSixOnce(text, context);
            if (context.shard().index() == 0 && context.attempt() == 1) {
                throw TaskSignal.retryAfter(ofHours(1));
            }
        });
        fixture.advanceAndRun(duetime, ofDays(1));
        replayTheDead();
        duetime.queue(type).reschedule(info().unfinishedIds().get(1), ofHours(2));

        fixture.advanceAndRun(duetime, ofHours(1));
        assertThat(info().lastOutcome()).isEmpty();
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(info().lastOutcome()).contains(RunOutcome.COMPLETED);
        assertThat(reports).hasSize(1);
    }

    @Test
    void aCancelledShardCancelsTheOccurrenceAndAQueuedOneFollows() {
        schedules().putAll(List.of(NIGHTLY));
        schedules().trigger("nightly");
        assertThat(schedules().trigger("nightly")).isEqualTo(Schedules.TriggerOutcome.QUEUED);

        duetime.queue(type).cancelAll(info().unfinishedIds());
        assertThat(info().lastOutcome()).contains(RunOutcome.CANCELLED);
        start(NIGHTLY, (text, context) -> {});

        assertThat(runs).hasSize(8);
        assertThat(reports).hasSize(1);
    }

    @Test
    void aFixedDelayCountsFromTheLastShardsEnd() {
        start(Schedule.of("nightly", Recurrence.fixedDelay(ofDays(1)), "all").shards(2), (text, context) -> {
            if (context.shard().index() == 1 && context.attempt() == 1) {
                throw TaskSignal.retryAfter(ofHours(1));
            }
        });
        fixture.advanceAndRun(duetime, ofDays(1));
        assertThat(info().nextAt()).isEmpty();
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(info().nextAt()).contains(fixture.clock.instant().plus(ofDays(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "partitions", "kept", "ordered group", "priority"})
    void overlappingOccurrencesEachGetTheirFinalStepAndLeaveNothing(String variant) {
        Schedule<String> schedule = Schedule.of(
                        "n~%", DAILY.overlap(Recurrence.Overlap.ALLOW).catchUp(5), "all")
                .shards(100)
                .then(variant.equals("partitions") ? REPORT.partitions(3) : REPORT, "done");
        switch (variant) {
            case "kept" -> type = SETTLE.keepCompleted(ofMinutes(1));
            case "ordered group" -> {
                type = SETTLE.orderedGroups();
                schedule = schedule.group("g").shards(5);
            }
            case "priority" -> schedule = schedule.priority(5);
            default -> {}
        }
        schedules().putAll(List.of(schedule));
        fixture.clock.advance(ofDays(4));
        start(schedule, (text, context) -> {});
        fixture.advanceAndRun(duetime, ofMinutes(2));

        assertThat(runs).hasSize(4 * schedule.shards());
        assertThat(reports).hasSize(4).extracting(TaskContext::dueAt).doesNotHaveDuplicates();
        assertThat(fixture.raw("settle", 0).contentKeys()).doesNotContain("shards", "bodies", "routes", "messages");
        assertThat(fixture.raw("report", 0).contentKeys()).isEmpty();
    }

    @Test
    void aFinalStepFindsItsPartitionWhenItsDeclarationHasNoCount() {
        duetime.admin().create(REPORT.partitions(7));
        start(NIGHTLY, (text, context) -> {});
        schedules().trigger("nightly");
        duetime.admin().pause("report");
        duetime.runDue(PATIENCE);

        TaskInfo step = duetime.admin()
                .list("report", TaskState.WAITING, null, 9)
                .items()
                .get(0);
        assertThat(duetime.queue(REPORT).find(step.id())).isPresent();
    }

    @Test
    void removalTakesAnOccurrenceAlongOnlyIfNoShardHasStarted() {
        schedules().putAll(List.of(NIGHTLY));
        schedules().trigger("nightly");
        schedules().trigger("nightly");
        schedules().remove("nightly");
        assertThat(fixture.raw("settle", 0).contentKeys()).isEmpty();

        start(NIGHTLY, (text, context) -> {
            if (context.shard().index() == 0 && context.attempt() == 1) {
                throw TaskSignal.retryAfter(ofHours(1));
            }
        });
        fixture.advanceAndRun(duetime, ofDays(1));
        schedules().remove("nightly");
        fixture.advanceAndRun(duetime, ofHours(1));

        assertThat(reports).hasSize(1);
    }

    @Test
    void historyHasTheOccurrenceAsAWhole() {
        type = SETTLE.keepHistory(ofDays(9));
        schedules().putAll(List.of(NIGHTLY));
        schedules().trigger("nightly");
        assertThat(schedules().occurrences("nightly", 9).get(0).isUnfinished()).isTrue();
        start(NIGHTLY, this::killShardSixOnce);
        fixture.advanceAndRun(duetime, ofDays(1));

        List<TaskHistory> all = schedules().occurrences("nightly", 9);
        assertThat(all)
                .extracting(one -> one.latest().orElseThrow().kind())
                .containsExactly(TaskEvent.Kind.COMPLETED, TaskEvent.Kind.DEAD);
        assertThat(all).allMatch(one -> one.gaps().isEmpty());
    }

    @Test
    void otherTasksAndSchedulesOfTheTypeAreShardZeroOfOne() {
        schedules().put("plain", DAILY, "x");
        duetime.queue(type).schedule(Task.of("x"));
        start(NIGHTLY, (text, context) -> {});
        schedules().trigger("plain");
        duetime.runDue(PATIENCE);

        assertThat(runs).extracting(TaskContext::shard).containsExactly(Shard.of(0, 1), Shard.of(0, 1));
        assertThat(schedules().putAll(List.of(NIGHTLY))).containsExactly(Schedules.PutOutcome.UNCHANGED);
    }

    @Test
    void whatIsPastALimitIsRefusedBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> NIGHTLY.shards(0)).hasMessageContaining("between 1 and 256");
        assertThatThrownBy(() -> NIGHTLY.shards(257)).hasMessageContaining("between 1 and 256");
        Schedule<String> large =
                Schedule.of("nightly", DAILY, "x".repeat(1 << 20)).shards(5);
        assertThatThrownBy(() -> schedules().putAll(List.of(large))).hasMessageContaining("limit of 4194304");
        assertThatThrownBy(() -> schedules().putAll(List.of(NIGHTLY.then(REPORT, "x".repeat(1 << 14)))))
                .hasMessageContaining("limit of 16384");
        assertThat(duetime.admin().types()).isEmpty();
    }

    @Test
    void fourIdleWorkersGetTwoOfEightShardsEach() {
        duetime = fixture.live();
        schedules().putAll(List.of(NIGHTLY));
        List<Turns> workers = idleWorkers(4);
        schedules().trigger("nightly");

        Turns.Answer first = turn(workers.get(0), 16);
        assertThat(first.claims()).hasSize(2);
        assertThat(first.waitFor(Turns.TASK)).isPositive();
        // A worker may take more only once half a second has passed since the first claim.
        long since = first.claims().get(0).state().started();
        for (Turns worker : workers.subList(1, 4)) {
            List<Turns.Claim> claims = turn(worker, 16).claims();
            if (claims.stream().anyMatch(claim -> claim.state().started() >= since + 500_000)) {
                return;
            }
            assertThat(claims).hasSize(2);
        }
    }

    @Test
    void aShardThatIsLeftToAnotherWorkerKeepsItsPlaceInItsGroup() {
        duetime = fixture.live();
        type = SETTLE.fairGroups();
        Schedules<String> ofTenant = duetime.queue(type).group("tenant").schedules();
        ofTenant.putAll(List.of(Schedule.of("nightly", DAILY, "all").shards(2)));
        List<Turns> workers = idleWorkers(2);
        ofTenant.trigger("nightly");
        duetime.queue(type).schedule(Task.of("plain").group("other"));

        assertThat(turn(workers.get(0), 1).claims()).hasSize(1);
        // Both groups are in turn for these two slots, but the worker has had its share of the shards.
        int second = turn(workers.get(0), 2).claims().size();

        assertThat(turn(workers.get(1), 2).claims()).hasSize(2 - second);
    }

    @Test
    void oneWorkerGetsAllShardsIfTheOthersAreGoneAndNeedsNoFurtherRights() throws InterruptedException {
        LeastAcl redis = fixture.closing(LeastAcl.start("+srem"));
        duetime = fixture.on(redis.client(), builder -> builder);
        schedules().putAll(List.of(NIGHTLY));
        new RawPartition(redis.server(), fixture.namespace, "settle", 0).call("ZADD", "shardWorkers", "+inf", "gone");
        schedules().trigger("nightly");
        CountDownLatch together = new CountDownLatch(8);
        CountDownLatch reported = new CountDownLatch(1);
        duetime.worker()
                .handle(type, HandlerOptions.defaults().concurrency(16), (text, context) -> {
                    together.countDown();
                    together.await();
                })
                .handle(REPORT, (text, context) -> reported.countDown())
                .start();

        assertThat(reported.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(redis.denied()).isEmpty();
    }

    /** Returns workers on Redis's clock that have each taken a turn. */
    private List<Turns> idleWorkers(int count) {
        Store store = new Store(
                SharedRedis.redisson(), new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, null));
        fixture.<AutoCloseable>closing(store::close);
        var partition = store.type(type).open(Needs.NONE).join().get(0);
        List<Turns> workers = IntStream.range(0, count)
                .mapToObj(n -> new Turns(partition, type, Needs.NONE, "worker-" + n, HandlerOptions.defaults()))
                .toList();
        workers.forEach(worker -> turn(worker, 16));
        return workers;
    }

    private static Turns.Answer turn(Turns worker, int slots) {
        return worker.prepare(0, new Turns.Ask(slots, true, false), List.of())
                .get()
                .join();
    }

    private void start(Schedule<String> schedule, Handler<String> handler) {
        schedules().putAll(List.of(schedule));
        duetime.worker()
                .handle(type, (text, context) -> {
                    runs.add(context);
                    handler.handle(text, context);
                })
                .start();
        duetime.runDue(PATIENCE);
        duetime.worker().handle(REPORT, (text, context) -> reports.add(context)).start();
        duetime.runDue(PATIENCE);
    }

    private void killShardSixOnce(String text, TaskContext context) {
        if (context.shard().index() == 6
                && runs.stream().filter(run -> run.shard().index() == 6).count() == 1) {
            throw TaskSignal.giveUp("cannot settle " + text);
        }
    }

    private void replayTheDead() {
        TaskInfo dead =
                duetime.admin().list("settle", TaskState.DEAD, null, 9).items().get(0);
        duetime.admin().replayDead("settle", dead.deadKey().orElseThrow());
    }

    private void settleAccountsWhere(String condition, TaskContext context) {
        assertThat(condition).startsWith("id % 8 = ");
        runs.add(context);
    }

    private Schedules<String> schedules() {
        return duetime.queue(type).schedules();
    }

    private ScheduleInfo info() {
        return schedules().find("nightly").orElseThrow();
    }

    private static List<Shard> shardsOf(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> Shard.of(index, count))
                .toList();
    }
}
