package io.duetime.format;

import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.format.EveryState.NAMESPACE;
import static io.duetime.format.EveryState.START;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.duetime.BatchBuilder;
import io.duetime.Death;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.Recurrence;
import io.duetime.RunRecord;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskEvent;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.Worker;
import io.duetime.fixture.RawPartition;
import io.duetime.testsupport.KeyDump;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.TestClock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;

/** Stores something in every state that format 2 adds to those of {@link EveryState}. The outbox has its own fixture. */
final class EveryFeature {
    static final TaskType<String> URGENT = type("urgent");
    static final TaskType<String> FAIR = type("fair").fairGroups();
    static final TaskType<String> ORDERED = type("ordered").orderedGroups().pauseGroupOnDeath();
    static final TaskType<String> WORKDAY = type("workday");
    static final TaskType<String> SHARDED = type("sharded");
    static final TaskType<String> MEMBER = type("member").partitions(2);
    static final TaskType<String> HELD = type("held");
    static final TaskType<String> STEP = type("step");
    static final TaskType<String> PAY = type("pay");
    static final TaskType<String> SHIP = type("ship");
    static final TaskType<String> AWAY = type("away");
    static final TaskType<String> DYING = type("dying");
    static final TaskType<String> RECORDED = type("recorded");
    static final List<TaskType<String>> TYPES =
            List.of(URGENT, FAIR, ORDERED, WORKDAY, SHARDED, MEMBER, HELD, STEP, PAY, SHIP, AWAY, DYING, RECORDED);

    /** The first of January is a Tuesday. */
    static final WorkCalendar CALENDAR = WorkCalendar.mondayToFriday()
            .holidays(List.of(LocalDate.of(2030, 1, 1)))
            .workdays(List.of(LocalDate.of(2030, 1, 5)));

    private static final HandlerOptions ONE_SLOT = HandlerOptions.defaults().concurrency(1);

    private final RedisServer server;
    private final Semaphore holding = new Semaphore(0);
    private final CompletableFuture<Void> finish = new CompletableFuture<>();

    private EveryFeature(RedisServer server) {
        this.server = server;
    }

    static List<String> dump(RedisServer server) throws InterruptedException {
        RedissonClient client = server.newClient();
        EveryFeature states = new EveryFeature(server);
        Duetime.Builder settings = Duetime.builder(client)
                .namespace(NAMESPACE)
                .callTimeout(PATIENCE)
                .testClock(new TestClock(START));
        try (Duetime live = settings.build()) {
            try (Duetime manual = settings.manualRuns().build()) {
                states.storeWhatRunsLeave(manual);
            }
            states.storeRunning(live);
            states.storeWaiting(live);
            List<String> lines = KeyDump.of(server);
            states.finish.complete(null);
            return lines;
        } finally {
            client.shutdown();
        }
    }

    /** The submit that is cut off. Its members have no ids, so a repeat must match their fingerprint. */
    static BatchBuilder openBatch(Duetime duetime) {
        return batch(duetime, "open").add(MEMBER, Task.of("open 1")).add(AWAY, Task.of("open 2"));
    }

    private void storeWhatRunsLeave(Duetime duetime) {
        duetime.admin().create(AWAY);
        duetime.admin()
                .create(RECORDED.keepHistory(ofDays(1)).maxHistoryEvents(20).maxHistoryBytes(1 << 20));
        duetime.queue(type(FAIR.name()).keepCompleted(ofHours(1)))
                .schedule(task("before groups").after(ofMinutes(10)));
        Worker.Builder worker = duetime.worker().name("gone").onDead(DYING, this::tell);
        TYPES.forEach(type -> worker.handle(type, this::run));
        worker.declareCalendar("declared", WorkCalendar.mondayToFriday()).start();

        endInGroups(duetime);
        putOnCalendars(duetime);
        endMembers(duetime);
        Schedules<String> sharded = duetime.queue(SHARDED).schedules();
        sharded.putAll(List.of(Schedule.of("sharded", Recurrence.cron("0 0 0 1 6 *", ZoneOffset.UTC), "shard")
                .shards(3)
                .then(STEP, "after shards")));
        sharded.trigger("sharded");
        duetime.queue(DYING).scheduleAll(List.of(task("dies, told"), task("dies, told again")));
        duetime.queue(RECORDED).schedule(task("noted"));
        duetime.queue(SHIP).schedule(task("taken").after(ofMinutes(10)));
        duetime.queue(PAY).schedule(task("pay"));
        whileAwayRefuses("deliveries", () -> duetime.runDue(PATIENCE));
    }

    private static void endInGroups(Duetime duetime) {
        TaskQueue<String> fair = duetime.queue(FAIR.keepHistory(ofDays(1)));
        duetime.admin().overrideLimits(FAIR.name(), Limits.none().rate(100, ofMinutes(1)));
        fair.group("rated").limits(Limits.none().rate(1, ofMinutes(10)));
        fair.scheduleAll(inGroup("rated", "rated 1", "rated 2"));
        fair.scheduleAll(inGroup("plain", "retries with a step"));
        TaskQueue<String> ordered = duetime.queue(ORDERED);
        ordered.scheduleAll(inGroup("stopped", "dies, stopped 1", "stopped 2"));
        ordered.scheduleAll(inGroup("replayed", "dies, replayed 1", "replayed 2"));
        ordered.scheduleAll(inGroup("retried", "retries, retried 1", "retried 2"));
    }

    private static void putOnCalendars(Duetime duetime) {
        duetime.calendars().put("cn", WorkCalendar.mondayToFriday());
        Recurrence newYear = Recurrence.cron("0 0 9 1 1 *", ZoneOffset.UTC);
        Recurrence daily = Recurrence.cron("0 0 9 * * *", ZoneOffset.UTC);
        Schedules<String> schedules = duetime.queue(WORKDAY).schedules();
        schedules.put("daily", daily.onWorkdays("cn"), "workday");
        schedules.put("moved", newYear.onWorkdays("cn").onDayOff(Recurrence.DayOff.NEXT_WORKDAY), "moved");
        schedules.put("missing", daily.onWorkdays("none"), "never");
        duetime.calendars().put("cn", CALENDAR);
    }

    private static void endMembers(Duetime duetime) {
        batch(duetime, "running")
                .add(MEMBER, List.of(task("running 1"), task("running 2").after(ofMinutes(10))))
                .submit();
        batch(duetime, "completed").add(MEMBER, task("completed 1")).submit();
        duetime.batch("step waits")
                .then(STEP, Task.of("step waits, then").after(ofMinutes(10)))
                .submit();
        batch(duetime, "failed")
                .add(MEMBER, task("dies, failed 1"))
                .thenAfterReplays()
                .submit();
        batch(duetime, "cancelled")
                .add(MEMBER, task("cancelled 1").after(ofMinutes(10)))
                .submit();
        duetime.batches().cancel("cancelled");
    }

    /** Fills each type's only slot, so that what is scheduled afterwards stays waiting. */
    private void storeRunning(Duetime duetime) throws InterruptedException {
        duetime.queue(FAIR).group("busy").limits(Limits.none().concurrency(1));
        duetime.queue(FAIR).scheduleAll(inGroup("busy", "holds, fair 1", "fair 2"));
        duetime.queue(ORDERED).scheduleAll(inGroup("busy", "holds, ordered 1", "ordered 2"));
        batch(duetime, "cancelling").add(HELD, task("holds, cancelling 1")).submit();
        duetime.queue(RECORDED).schedule(task("holds, recorded"));
        duetime.queue(DYING).schedule(task("dies, held"));
        Worker.Builder worker = duetime.worker().name("busy").onDead(DYING, ONE_SLOT, this::tell);
        Stream.of(ORDERED, HELD, RECORDED, DYING).forEach(type -> worker.handle(type, ONE_SLOT, this::run));
        worker.handle(FAIR, ONE_SLOT.groupLimits(Limits.none().concurrency(2)), this::run)
                .start();
        holding.acquire(5);

        duetime.batches().cancel("cancelling");
        duetime.queue(DYING).schedule(task("dies, pending"));
        await().atMost(PATIENCE)
                .until(() -> duetime.admin()
                                .stats(DYING.name())
                                .deadHandler()
                                .orElseThrow()
                                .pending()
                        == 3);
        await().atMost(PATIENCE)
                .until(() -> duetime.queue(RECORDED)
                        .history("holds, recorded")
                        .latest()
                        .flatMap(TaskEvent::run)
                        .flatMap(RunRecord::progress)
                        .isPresent());
    }

    private void storeWaiting(Duetime duetime) {
        duetime.queue(URGENT)
                .scheduleAll(List.of(
                        task("low").at(START.minusSeconds(1)),
                        task("middle").priority(5),
                        task("high").priority(9),
                        task("debounced").debounce(ofMinutes(10), ofMinutes(15))));

        TaskQueue<String> fair = duetime.queue(FAIR);
        fair.schedule(task("plain low").group("plain"));
        fair.schedule(task("plain high").group("plain").priority(9));
        fair.schedule(Task.of("successor").id("holds, fair 1").group("busy").replacing());
        fair.group("paused").pause();
        fair.scheduleAll(inGroup("paused", "paused 1"));
        fair.group("resting").pause(ofMinutes(30));
        fair.scheduleAll(inGroup("resting", "resting 1"));
        Recurrence once = Recurrence.cron("0 20 0 1 1 *", ZoneOffset.UTC);
        fair.schedules()
                .putAll(List.of(Schedule.of("in group", once, "occurrence")
                        .group("plain")
                        .priority(3)));
        String deadKey = duetime.queue(ORDERED)
                .group("replayed")
                .find("dies, replayed 1")
                .orElseThrow()
                .deadKey()
                .orElseThrow();
        duetime.admin().replayDead(ORDERED.name(), deadKey);

        whileAwayRefuses(
                "batchShares",
                () -> assertThatThrownBy(openBatch(duetime)::submit).isInstanceOf(StoreException.class));
        batch(duetime, "unreviewed").add(MEMBER, task("unreviewed 1")).submit();
        duetime.queue(MEMBER).cancel("unreviewed 1");

        duetime.queue(RECORDED).schedule(task("withdrawn"));
        duetime.queue(RECORDED).actingAs("李").cancel("withdrawn");
        duetime.admin()
                .auditLog()
                .addAsync("李", "tasks/cancel", Map.of("type", RECORDED.name()), List.of("withdrawn"))
                .join();
    }

    private void run(String text, TaskContext context) throws Exception {
        if (text.startsWith("holds")) {
            context.progress(40, 100);
            hold();
        } else if (text.startsWith("dies")) {
            throw TaskSignal.giveUp("no such order");
        } else if (text.startsWith("retries") || context.shard().index() > 0) {
            context.once("charge", String.class, () -> "receipt for " + context.idempotencyKey());
            throw TaskSignal.retryAfter(ofMinutes(5));
        } else if (text.equals("noted")) {
            context.log("refund {} sent", 42);
            context.result("closed");
        } else if (text.equals("pay")) {
            context.followWith(SHIP, task("delivered").after(ofMinutes(10)));
            context.followWith(SHIP, Task.of("clash").id("taken"));
            context.followWith(AWAY, task("on its way"));
        }
    }

    private void tell(Death<String> death) {
        switch (death.task().id()) {
            case "dies, told again" -> throw TaskSignal.retryAfter(ofMinutes(5));
            case "dies, held" -> hold();
            default -> {}
        }
    }

    private void hold() {
        holding.release();
        finish.join();
    }

    /** A key of the wrong kind makes the scripts that read it fail, before they have written anything. */
    private void whileAwayRefuses(String key, Runnable action) {
        RawPartition away = new RawPartition(server, NAMESPACE, AWAY.name(), 0);
        away.call("SET", key, "");
        action.run();
        away.call("DEL", key);
    }

    private static BatchBuilder batch(Duetime duetime, String id) {
        return duetime.batch(id).then(STEP, Task.of(id + ", then")).orElse(STEP, Task.of(id + ", orElse"));
    }

    private static List<Task<String>> inGroup(String group, String... ids) {
        return Stream.of(ids).map(id -> task(id).group(group)).toList();
    }

    private static Task<String> task(String id) {
        return Task.of(id).id(id);
    }

    private static TaskType<String> type(String name) {
        return TaskType.of(name, String.class);
    }
}
