package io.duetime.format;

import static io.duetime.fixture.Fixture.PATIENCE;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Limits;
import io.duetime.Recurrence;
import io.duetime.Recurrence.Overlap;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.testsupport.KeyDump;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.redisson.api.RedissonClient;

/** Stores something in every state. As a program, it writes the fixture of a new format to the file that it is given. */
public final class EveryState {
    static final String NAMESPACE = "format";
    static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    static final TaskType<String> JOBS = TaskType.of("job", String.class);
    static final TaskType<String> SPREAD = TaskType.of("订单 spread", String.class);
    static final TaskType<String> PAUSED = TaskType.of("paused", String.class);
    static final TaskType<String> TICKS = TaskType.of("tick", String.class);

    private EveryState() {}

    public static void main(String[] arguments) throws Exception {
        try (RedisServer server = RedisServer.start()) {
            Files.write(Path.of(arguments[0]), dump(server));
        }
    }

    static List<String> dump(RedisServer server) throws InterruptedException {
        RedissonClient client = server.newClient();
        TestClock clock = new TestClock(START);
        CompletableFuture<Void> finish = new CompletableFuture<>();
        try (Duetime duetime = Duetime.builder(client)
                .namespace(NAMESPACE)
                .callTimeout(PATIENCE)
                .testClock(clock)
                .build()) {
            Semaphore holding = new Semaphore(0);
            storeWaiting(duetime);
            storeSchedules(duetime.queue(TICKS.partitions(2)).schedules());
            work(duetime, holding, finish);
            storeEnded(duetime);
            storeRunning(duetime, holding);
            List<String> lines = KeyDump.of(server);
            finish.complete(null);
            return lines;
        } finally {
            client.shutdown();
        }
    }

    private static void storeWaiting(Duetime duetime) {
        duetime.queue(JOBS.keepCompleted(Duration.ofHours(1)).maxDead(500))
                .schedule(Task.of("waiting")
                        .id("waiting")
                        .after(Duration.ofMinutes(10))
                        .header("tenant", "甲")
                        .expiresAt(START.plusSeconds(86_400)));
        duetime.queue(JOBS)
                .schedule(Task.of("expiring")
                        .id("expiring")
                        .after(Duration.ofMinutes(10))
                        .expiresAt(START.plusSeconds(1)));
        duetime.queue(SPREAD.partitions(3))
                .scheduleAll(IntStream.range(0, 9)
                        .mapToObj(i -> Task.of("spread").id("spread-" + i).at(START.minusSeconds(i)))
                        .toList());
        duetime.admin()
                .overrideLimits(
                        SPREAD.name(),
                        Limits.none().rate(3, Duration.ofMinutes(1)).concurrency(6));
        duetime.admin().pause(PAUSED.name());
        duetime.queue(PAUSED).schedule(Task.of("paused").id("paused"));
    }

    private static void storeSchedules(Schedules<String> schedules) {
        Recurrence hourly = Recurrence.every(Duration.ofHours(1));
        schedules.put(
                "cron",
                Recurrence.cron("0 30 8 * * *", ZoneId.of("Asia/Shanghai")).catchUp(5),
                "cron");
        schedules.put(
                "spread",
                hourly.spread(Duration.ofMinutes(10)).skipMissed().endingAt(START.plusSeconds(7200)),
                "spread tick");
        schedules.put("paused", hourly, "paused tick");
        schedules.pause("paused");
        schedules.put("delay", Recurrence.fixedDelay(Duration.ofHours(1)).overlap(Overlap.QUEUE_ONE), "hold tick");
    }

    private static void work(Duetime duetime, Semaphore holding, CompletableFuture<Void> finish) {
        Handler<String> handler = (text, context) -> {
            if (text.startsWith("hold")) {
                holding.release();
                finish.join();
            } else if (text.equals("retrying")) {
                context.once("charge", String.class, () -> "receipt for " + context.idempotencyKey());
                throw TaskSignal.retryAfter(Duration.ofMinutes(5));
            } else if (text.equals("dead")) {
                throw TaskSignal.giveUp("no such order");
            }
        };
        duetime.worker()
                .name("worker")
                .handle(JOBS, handler)
                .handle(SPREAD, handler)
                .handle(TICKS, handler)
                .declare(TICKS, "declared", Recurrence.every(Duration.ofDays(30)), "declared")
                .start();
    }

    private static void storeEnded(Duetime duetime) {
        duetime.queue(JOBS)
                .scheduleAll(Stream.of("retrying", "dead", "kept")
                        .map(id -> Task.of(id).id(id))
                        .toList());
        duetime.runDue(PATIENCE);
    }

    private static void storeRunning(Duetime duetime, Semaphore holding) throws InterruptedException {
        TaskQueue<String> jobs = duetime.queue(JOBS);
        jobs.scheduleAll(Stream.of("running", "cancelled", "followed")
                .map(id -> Task.of("hold " + id).id(id))
                .toList());
        duetime.queue(TICKS).schedules().trigger("delay");
        holding.acquire(4);
        duetime.queue(TICKS).schedules().trigger("delay");
        jobs.cancel("cancelled");
        jobs.schedule(Task.of("successor").id("followed").replacing());
    }
}
