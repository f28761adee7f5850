package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Workers go on when Redis is full, so what they write must not add up. */
class FullRedisTest {
    private static final TaskType<String> TYPE = TaskType.of("job", String.class);
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration HOUR = Duration.ofHours(1);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();
    private final Duetime duetime = fixture.on(
            fixture.clientOf(server),
            builder -> builder.testClock(fixture.clock).manualRuns());
    private final TaskQueue<String> queue = duetime.queue(TYPE);

    @Test
    void overlappingOccurrencesWaitUntilThereIsRoom() {
        queue.schedules().put("often", Recurrence.every(SECOND).overlap(Recurrence.Overlap.ALLOW), "text");
        duetime.worker()
                .handle(TYPE, (text, context) -> {
                    throw TaskSignal.snooze(HOUR);
                })
                .start();

        server.call("CONFIG", "SET", "maxmemory", "1");
        advance(5, Duration.ofSeconds(2));
        assertThat(stats().waiting()).isEqualTo(1);

        server.call("CONFIG", "SET", "maxmemory", "0");
        advance(1, SECOND);
        assertThat(stats().total(TypeStats.Total.SKIPPED_OCCURRENCES)).isZero();
        assertThat(stats().waiting()).isEqualTo(11);
    }

    @Test
    void overlappingTimesThatAreDueTogetherAllRun() {
        queue.schedules().put("often", Recurrence.every(SECOND).overlap(Recurrence.Overlap.ALLOW), "text");
        duetime.worker().handle(TYPE, (text, context) -> {}).start();

        server.call("CONFIG", "SET", "maxmemory", "1");
        advance(1, Duration.ofSeconds(3));
        server.call("CONFIG", "SET", "maxmemory", "0");
        advance(1, SECOND);

        assertThat(stats().total(TypeStats.Total.COMPLETED)).isEqualTo(4);
    }

    @Test
    void aScheduleGoesOnUnlessItsOccurrencesDie() {
        queue.schedules().put("healthy", Recurrence.every(SECOND), "complete");
        queue.schedules().put("failing", Recurrence.every(SECOND), "die");
        duetime.worker()
                .handle(TYPE, (text, context) -> {
                    if (text.equals("die")) {
                        throw TaskSignal.giveUp("told to");
                    }
                })
                .start();

        server.call("CONFIG", "SET", "maxmemory", "1");
        advance(5, SECOND);

        assertThat(stats().total(TypeStats.Total.COMPLETED)).isEqualTo(5);
        assertThat(stats().dead()).isEqualTo(1);
    }

    @Test
    void errorsShrinkAndTheBacklogDrains() {
        queue.scheduleAll(Collections.nCopies(8000, Task.of("x".repeat(100))));
        queue.schedule(Task.of("text").id("watched"));
        HandlerOptions options = HandlerOptions.defaults().concurrency(100).retry(RetryPolicy.delays(HOUR));
        duetime.worker()
                .handle(TYPE, options, (text, context) -> {
                    if (context.attempt() == 1) {
                        throw new IllegalStateException("库存不足".repeat(10));
                    }
                })
                .start();
        long limit = usedMemory();
        server.call("CONFIG", "SET", "maxmemory", limit * 9 / 10);

        duetime.runDue(PATIENCE);

        assertThat(usedMemory()).isLessThan(2 * (limit * 9 / 10));
        assertThat(queue.find("watched").orElseThrow().lastError())
                .contains("java.lang.IllegalStateException: 库存不足库存不足库");
        advance(1, HOUR.multipliedBy(2));
        assertThat(stats().total(TypeStats.Total.COMPLETED)).isEqualTo(8001);
    }

    private void advance(int times, Duration step) {
        for (int i = 0; i < times; i++) {
            fixture.advanceAndRun(duetime, step);
        }
    }

    private TypeStats stats() {
        return duetime.admin().stats("job");
    }

    private long usedMemory() {
        return Long.parseLong(server.call("INFO", "memory").field("used_memory").orElseThrow());
    }
}
