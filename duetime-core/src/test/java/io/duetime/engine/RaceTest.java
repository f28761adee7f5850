package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.ScheduleOutcome;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RaceTest {
    private static final TaskType<String> TYPE = TaskType.of("race", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void ofThirtyTwoThreadsThatAddOneIdOneCreatesIt() {
        List<TaskQueue<String>> queues =
                List.of(fixture.live().queue(TYPE), fixture.live().queue(TYPE));
        for (int round = 0; round < 10; round++) {
            Task<String> task = Task.of("same").id("id-" + round);
            List<ScheduleOutcome> outcomes =
                    together(32, thread -> queues.get(thread % 2).schedule(task).outcome());
            assertThat(outcomes)
                    .containsOnlyOnce(ScheduleOutcome.CREATED)
                    .containsOnly(ScheduleOutcome.CREATED, ScheduleOutcome.EXISTS);
        }
    }

    @Test
    void aTaskReportedCancelledNeverStarts() {
        Duetime duetime = fixture.live();
        Set<String> started = ConcurrentHashMap.newKeySet();
        duetime.worker()
                .handle(TYPE, (text, context) -> started.add(context.id()))
                .start();
        TaskQueue<String> queue = fixture.live().queue(TYPE);
        Map<String, CancelOutcome> outcomes = new ConcurrentHashMap<>();

        together(16, thread -> {
            for (int i = 0; i < 625; i++) {
                String id = queue.schedule(Task.of("race").after(Duration.ofNanos(i % 8 * 100_000L)))
                        .id();
                outcomes.put(id, queue.cancel(id));
            }
            return thread;
        });
        duetime.runDue(PATIENCE);

        assertThat(outcomes).hasSize(10_000).containsValue(CancelOutcome.CANCELLED);
        assertThat(started).isNotEmpty().noneMatch(id -> outcomes.get(id) == CancelOutcome.CANCELLED);
        outcomes.values().removeIf(outcome -> outcome != CancelOutcome.NOT_FOUND);
        assertThat(started.containsAll(outcomes.keySet()))
                .as("all that were not found have run")
                .isTrue();
        assertThat(fixture.raw("race", 0).contentKeys()).isEmpty();
    }

    private static <T> List<T> together(int threads, IntFunction<T> action) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        CompletableFuture<Void> go = new CompletableFuture<>();
        List<CompletableFuture<T>> results = IntStream.range(0, threads)
                .mapToObj(thread -> go.thenApplyAsync(ready -> action.apply(thread), pool))
                .toList();
        go.complete(null);
        try {
            return Futures.all(results).join();
        } finally {
            pool.shutdown();
        }
    }
}
