package io.duetime.history;

import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.HistoryStats;
import io.duetime.RunRecord;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskHistory.Gap;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.RawPartition;
import io.duetime.fixture.Scenario;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.Collections;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapsTest {
    private static final int MAX_BYTES = 128 << 10;
    private static final TaskType<String> TYPE =
            TaskType.of("close", String.class).keepHistory(ofDays(7)).maxHistoryBytes(MAX_BYTES);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void aRunKeepsTheFirstAndTheLastOfItsManyLines() {
        TaskQueue<String> queue = runWithANeighbour((payload, context) -> {
            context.log("好".repeat(100_000));
            IntStream.range(1, 100_000).forEach(line -> context.log("line {}", line));
        });

        assertThat(queue.history("busy")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);
        RunRecord run = queue.history("busy").events().get(1).run().orElseThrow();
        assertThat(run.cuts()).containsExactly(RunRecord.Cut.LOG_SHORTENED);
        assertThat(run.log())
                .extracting(RunRecord.LogLine::text)
                .startsWith("好".repeat(340) + "…", "line 1")
                .endsWith("line 99999");
        assertThat(run.log().stream()
                        .mapToLong(line -> line.droppedBefore() + 1)
                        .sum())
                .isEqualTo(100_000);
    }

    @Test
    void anIdThatSnoozesAThousandTimesKeepsItsStartAndItsEnd() {
        AtomicInteger runs = new AtomicInteger();
        TaskQueue<String> queue = runWithANeighbour((payload, context) -> {
            if (runs.incrementAndGet() <= 1000) {
                throw TaskSignal.snooze(Duration.ZERO);
            }
        });

        assertKeepsBothEnds(queue.history("busy"), 1002);
        assertThat(queue.history("busy")).hasSize(50);
    }

    @Test
    void anIdWhoseRunsLogMuchIsCappedInBytes() {
        AtomicInteger runs = new AtomicInteger();
        TaskQueue<String> queue = runWithANeighbour((payload, context) -> {
            IntStream.range(0, 10).forEach(line -> context.log("x".repeat(1000)));
            context.result("y".repeat(16_000));
            if (runs.incrementAndGet() <= 40) {
                throw TaskSignal.snooze(Duration.ZERO);
            }
        });

        assertKeepsBothEnds(queue.history("busy"), 42);
        assertThat(queue.result("busy", String.class).orElseThrow()).hasSize(16_000);
        assertThat(fixture.raw("close", 0).call("HSTRLEN", "timelines", "busy").number())
                .isLessThan(33_000);
    }

    @Test
    void anIdThatIsDebouncedTenThousandTimesKeepsItsStartAndItsEnd() {
        Scenario scenario = new Scenario(fixture, TYPE.maxHistoryEvents(10));
        scenario.queue.schedule(Task.of("x").id("neighbour").after(ofDays(1)));
        scenario.queue.scheduleAll(
                Collections.nCopies(10_000, Task.of("x").id("busy").debounce(ofSeconds(1), ofSeconds(30))));
        fixture.clock.advance(ofSeconds(1));
        scenario.drain(1);

        assertKeepsBothEnds(scenario.queue.history("busy"), 10_001);
        assertThat(scenario.queue.history("busy")).hasSize(10);
        assertThat(scenario.queue.history("neighbour")).hasSize(1);
    }

    @Test
    void theOldestIdsGoWhenThePartitionIsFullAlsoWithoutAWorker() {
        Scenario scenario = new Scenario(fixture, TYPE.fairGroups());
        for (int round = 0; round < 20; round++) {
            fixture.clock.advance(ofSeconds(1));
            scenario.add("g", Scenario.numbered("r" + round + "-", 200));
            assertThat(stats(scenario).bytes()).isLessThanOrEqualTo(MAX_BYTES);
            if (round < 10) {
                scenario.drain(200);
            }
        }

        assertThat(scenario.queue.group("g").history("r19-199")).hasSize(1);
        TaskHistory gone = scenario.queue.group("g").history("r0-0");
        assertThat(gone).isEmpty();
        assertThat(gone.gaps()).containsExactly(Gap.OLDER_HISTORY_DROPPED);
        assertThat(scenario.queue.searchHistory("r0-0").droppedUntil())
                .isPresent()
                .isEqualTo(gone.droppedUntil());
        long kept = scenario.raw().call("HLEN", "timelines").number();
        assertThat(stats(scenario).evicted()).isEqualTo(4000 - kept);
        assertThat(scenario.raw().call("ZCARD", "timelineGroups").number()).isEqualTo(kept);
        assertThat(stats(scenario).bytes()).isGreaterThan(MAX_BYTES * 9 / 10).isEqualTo(recount(scenario.raw()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theCountIsCloseToRedissOwnAndTheDefaultCapHoldsAMillionTasks(boolean hasGroups) {
        int count = 5000;
        TaskType<String> usual = TaskType.of("close", String.class).keepHistory(ofDays(7));
        TaskType<String> type = hasGroups ? usual.fairGroups() : usual;
        Duetime duetime = fixture.manual();
        duetime.queue(type)
                .scheduleAll(IntStream.range(0, count)
                        .mapToObj(n -> Task.of("x").id(new UUID(0, n).toString()))
                        .map(task -> hasGroups ? task.group("merchant-7") : task)
                        .toList());
        duetime.worker()
                .handle(
                        type,
                        HandlerOptions.defaults().concurrency(100),
                        (payload, context) -> context.result("closed"))
                .start();
        duetime.runDue(PATIENCE);

        HistoryStats stats = duetime.admin().stats("close").history().orElseThrow();
        RawPartition raw = fixture.raw("close", 0);
        long used = raw.contentKeys().stream()
                .mapToLong(key -> SharedRedis.server()
                        .call("MEMORY", "USAGE", raw.key(key), "SAMPLES", 0)
                        .number())
                .sum();
        assertThat(stats.bytes()).isCloseTo(used, withinPercentage(25));
        assertThat(stats.bytes() / count * 1_000_000).isLessThan(stats.maxBytes());
    }

    @Test
    void ageCountsFromTheEndAndThenNothingIsLeft() {
        Scenario scenario = new Scenario(fixture, TYPE);
        scenario.queue.schedule(Task.of("soon").id("soon").after(ofDays(1)));
        scenario.queue.schedule(Task.of("far").id("far").after(ofDays(30)));
        advanceAndDrain(scenario, ofDays(1));
        advanceAndDrain(scenario, ofDays(7).minusSeconds(1));
        assertThat(scenario.queue.history("soon")).hasSize(2);

        fixture.clock.advance(ofSeconds(1));
        assertThat(scenario.queue.history("soon").gaps()).containsExactly(Gap.OLDER_HISTORY_DROPPED);
        scenario.drain(1);
        assertThat(scenario.raw().call("HKEYS", "timelines").texts()).containsExactly("far");
        advanceAndDrain(scenario, ofDays(22));
        assertThat(scenario.queue.history("far")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);

        advanceAndDrain(scenario, ofDays(7));
        assertThat(scenario.raw().contentKeys()).isEmpty();
        assertThat(stats(scenario))
                .extracting(HistoryStats::bytes, HistoryStats::evicted)
                .containsExactly(0L, 0L);
    }

    @Test
    void anIdInConstantUseLosesItsOldTasks() {
        Scenario scenario = new Scenario(fixture, TYPE);
        for (int round = 0; round < 4; round++) {
            fixture.clock.advance(ofDays(4));
            scenario.queue.schedule(Task.of("a").id("a"));
            scenario.drain(1);
        }

        TaskHistory history = scenario.queue.history("a");
        assertThat(history).extracting(TaskEvent::droppedBefore).containsExactly(4L, 0L, 0L, 0L);
        assertThat(history.gaps()).containsExactly(Gap.EVENTS_DROPPED);
    }

    @Test
    void erasingRemovesTheHistoryAndLeavesTheTask() {
        Scenario scenario = new Scenario(fixture, TYPE);
        scenario.queue.schedule(Task.of("a").id("a"));

        assertThat(scenario.queue.eraseHistory("a")).isTrue();
        assertThat(scenario.queue.eraseHistory("a")).isFalse();
        assertThat(stats(scenario).bytes()).isEqualTo(recount(scenario.raw()));
        assertThat(scenario.drain(1)).containsExactly("a");
        assertThat(scenario.queue.history("a").gaps()).containsExactly(Gap.START_MISSING);
    }

    @Test
    void turningItOffRemovesWhatWasRecorded() {
        Scenario before = new Scenario(fixture, TYPE);
        before.queue.schedule(Task.of("a").id("a").after(ofDays(1)));
        Scenario after = new Scenario(fixture, TYPE.keepHistory(Duration.ZERO));
        after.queue.schedule(Task.of("b").id("b"));
        after.drain(1);

        assertThat(after.raw().contentKeys()).containsExactly("bodies", "due");
        assertThat(before.queue.history("a").isKept()).isFalse();
    }

    @Test
    void aDamagedTimelineStopsNoTask() {
        Scenario scenario = new Scenario(fixture, TYPE.maxHistoryEvents(4));
        Random random = new Random(1);
        for (int n = 0; n < 100; n++) {
            scenario.queue.schedule(Task.of("t" + n).id("t" + n));
            byte[] noise = new byte[random.nextInt(200)];
            for (int at = 0; at < noise.length; at++) {
                noise[at] = (byte) "\0\0\0\1\3.gCL\377".charAt(random.nextInt(10));
            }
            scenario.raw().call("HSET", "timelines", "t" + n, noise);
        }

        assertThat(scenario.drain(50)).hasSize(100);
        IntStream.range(0, 100)
                .forEach(n -> assertThat(scenario.queue.history("t" + n).isUnfinished())
                        .isFalse());
    }

    @Test
    void aFullRedisCompletesTheRunAndSaysWhatItLeftOut() {
        RedisServer server = fixture.privateServer();
        Duetime duetime = fixture.on(
                fixture.clientOf(server),
                builder -> builder.testClock(fixture.clock).manualRuns());
        TaskQueue<String> queue = duetime.queue(TYPE);
        queue.schedule(Task.of("ok").id("small"));
        queue.schedule(Task.of("x".repeat(5000)).id("large"));
        duetime.worker()
                .handle(TYPE, (payload, context) -> {
                    context.progress(1, 1);
                    context.result(payload);
                })
                .start();
        server.call("CONFIG", "SET", "maxmemory", 1);
        duetime.runDue(PATIENCE);

        assertThat(queue.result("small", String.class)).contains("ok");
        assertThat(queue.history("large")).extracting(TaskEvent::kind).containsExactly(SCHEDULED, COMPLETED);
        RunRecord run = queue.history("large").events().get(1).run().orElseThrow();
        assertThat(run.cuts()).containsExactly(RunRecord.Cut.REDIS_FULL);
        assertThat(run.result()).isEmpty();
        assertThat(run.progress()).isPresent();
        assertThat(queue.eraseHistory("small")).isTrue();
        server.call("CONFIG", "SET", "maxmemory", 0);
    }

    private TaskQueue<String> runWithANeighbour(Handler<String> handler) {
        Duetime duetime = fixture.manual();
        TaskQueue<String> queue = duetime.queue(TYPE);
        queue.schedule(Task.of("x").id("neighbour").after(ofDays(1)));
        queue.schedule(Task.of("x").id("busy"));
        duetime.worker().handle(TYPE, handler).start();
        duetime.runDue(PATIENCE);
        assertThat(queue.history("neighbour")).hasSize(1);
        return queue;
    }

    private static void assertKeepsBothEnds(TaskHistory history, long eventsInAll) {
        assertThat(history).extracting(TaskEvent::kind).startsWith(SCHEDULED).endsWith(COMPLETED);
        assertThat(history.events().get(1).droppedBefore())
                .isEqualTo(eventsInAll - history.events().size());
        assertThat(history.gaps()).containsExactly(Gap.EVENTS_DROPPED);
    }

    private void advanceAndDrain(Scenario scenario, Duration time) {
        fixture.clock.advance(time);
        scenario.drain(10);
    }

    private static HistoryStats stats(Scenario scenario) {
        return scenario.stats().history().orElseThrow();
    }

    /** Adds up the stored strings, with the overheads that docs/storage.md states. */
    private static long recount(RawPartition raw) {
        String script = """
                local bytes = 0
                for _, text in ipairs(redis.call("HGETALL", KEYS[1])) do bytes = bytes + #text + 72 / 2 end
                for _, text in ipairs(redis.call("LRANGE", KEYS[2], 0, -1)) do bytes = bytes + #text + 2 end
                for _, text in ipairs(redis.call("ZRANGE", KEYS[3], 0, -1)) do bytes = bytes + #text + 112 end
                return bytes
                """;
        return SharedRedis.server()
                .call("EVAL", script, 3, raw.key("timelines"), raw.key("timelineAges"), raw.key("timelineGroups"))
                .number();
    }
}
