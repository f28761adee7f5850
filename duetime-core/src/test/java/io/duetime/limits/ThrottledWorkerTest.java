package io.duetime.limits;

import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.limits.Starts.mostWithin;
import static io.duetime.limits.Starts.tasks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.api.RedissonClient;

/** Workers on Redis's own clock and without a fallback poll, so that only a timer or a hint can wake them. */
class ThrottledWorkerTest {
    private static final TaskType<String> LOOK_UP = TaskType.of("look-up", String.class);
    private static final Duration HOUR = Duration.ofHours(1);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Queue<Instant> starts = new ConcurrentLinkedQueue<>();
    private final Semaphore mayFinish = new Semaphore(0);
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostRunning = new AtomicInteger();

    @AfterEach
    void letAllFinish() {
        mayFinish.release(10_000);
    }

    @Test
    void aWorkerSleepsUntilTheNextPermit() {
        RedisServer server = fixture.privateServer();
        Duetime node = fixture.on(fixture.clientOf(server), builder -> builder);
        Duration window = Duration.ofMillis(500);
        letAllFinish();
        work(node, LOOK_UP, Limits.none().rate(1, window));
        long before = scriptCalls(server);

        node.queue(LOOK_UP).scheduleAll(tasks(4));
        await().atMost(PATIENCE).until(() -> starts.size() == 4);

        assertThat(mostWithin(window, starts)).isOne();
        assertThat(scriptCalls(server) - before).isBetween(4L, 25L);
    }

    @Test
    void aWorkerSleepsWhileAnotherHoldsThePermitAndWakesWhenItReturns() {
        RedisServer server = fixture.privateServer();
        RedissonClient client = fixture.clientOf(server);
        Duetime node = fixture.on(client, builder -> builder);
        Limits one = Limits.none().concurrency(1);
        Worker holder = work(node, LOOK_UP, one);
        node.queue(LOOK_UP).scheduleAll(tasks(20));
        await().atMost(PATIENCE).until(() -> running.get() == 1);
        long before = scriptCalls(server);

        work(fixture.on(client, builder -> builder), LOOK_UP, one);
        await().atMost(PATIENCE).during(Duration.ofMillis(700)).until(() -> starts.size() == 1);
        assertThat(scriptCalls(server) - before).isBetween(1L, 12L);

        CompletableFuture<?> stopped = CompletableFuture.runAsync(holder::close);
        letAllFinish();
        await().atMost(PATIENCE).until(() -> starts.size() == 20 && stopped.isDone());
        assertThat(mostRunning).hasValue(1);
    }

    @ParameterizedTest(name = "{0} partitions")
    @ValueSource(ints = {1, 3})
    void workersTogetherFillTheConcurrencyLimitAndNeverPassIt(int partitions) {
        TaskType<String> type = LOOK_UP.partitions(partitions);
        for (int i = 0; i < 3; i++) {
            work(fixture.live(), type, Limits.none().concurrency(5));
        }

        fixture.live().queue(type).scheduleAll(tasks(200));
        await().atMost(PATIENCE).until(() -> running.get() >= 5);
        letAllFinish();

        await().atMost(PATIENCE).until(() -> starts.size() == 200);
        assertThat(mostRunning).hasValue(5);
    }

    @Test
    void aRaisedLimitActsAtOnceAndALoweredOneLetsRunsEnd() {
        Duetime node = fixture.live();
        Admin admin = fixture.live().admin();
        work(node, LOOK_UP, Limits.none().rate(2, HOUR));
        node.queue(LOOK_UP).scheduleAll(tasks(20));
        await().atMost(PATIENCE).until(() -> running.get() == 2);

        admin.overrideLimits(LOOK_UP.name(), Limits.none().concurrency(6));
        await().atMost(PATIENCE).until(() -> running.get() == 6);

        admin.overrideLimits(LOOK_UP.name(), Limits.none().concurrency(3));
        mayFinish.release(4);
        await().atMost(PATIENCE).until(() -> admin.stats(LOOK_UP.name()).total(TypeStats.Total.COMPLETED) == 4);
        assertThat(admin.stats(LOOK_UP.name()).running()).isEqualTo(3);
    }

    private Worker work(Duetime node, TaskType<String> type, Limits limits) {
        return node.worker()
                .fallbackPoll(HOUR)
                .handle(type, HandlerOptions.defaults().limits(limits).lease(HOUR), (payload, context) -> {
                    mostRunning.accumulateAndGet(running.incrementAndGet(), Math::max);
                    starts.add(context.startedAt());
                    mayFinish.acquire();
                    running.decrementAndGet();
                })
                .start();
    }

    /** Counts every script call, so also the one that schedules and a worker's report of itself. */
    private static long scriptCalls(RedisServer server) {
        Reply stats = server.call("INFO", "commandstats");
        return Stream.of("cmdstat_eval", "cmdstat_evalsha")
                .flatMap(command -> stats.field(command).stream())
                .mapToLong(line -> Long.parseLong(line.substring("calls=".length(), line.indexOf(','))))
                .sum();
    }
}
