package io.duetime.deaths;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.DeadReason;
import io.duetime.DeadSummary;
import io.duetime.DeadTasks;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Page;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeadTasksTest {
    private static final TaskType<String> JOB =
            TaskType.of("job", String.class).partitions(3).fairGroups();

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final DeadTasks dead = duetime.admin().deadTasks("job");

    @BeforeEach
    void failEveryRun() {
        duetime.worker()
                .handle(JOB, HandlerOptions.defaults().concurrency(250).retry(RetryPolicy.none()), (text, context) -> {
                    throw new IllegalStateException(text, new RuntimeException("between", new IOException("root")));
                })
                .start();
    }

    private void die(List<Task<String>> tasks) {
        duetime.queue(JOB).scheduleAll(tasks);
        duetime.runDue(PATIENCE);
        fixture.clock.advance(Duration.ofSeconds(1));
    }

    @Test
    void listsThoseBeforeATimeWithTheFirstLineAndTheLastCause() {
        die(List.of(Task.of("one\nsecond line").id("a")));
        die(List.of(Task.of("x".repeat(900)).id("b")));
        Instant before = fixture.clock.instant();
        die(List.of(Task.of("three").id("c")));

        Page<DeadSummary> first = dead.list(before, null, 1);
        Page<DeadSummary> second = dead.list(before, first.next().orElseThrow(), 1);

        assertThat(first.items().get(0).error().lines().findFirst().orElseThrow())
                .hasSize(500);
        assertThat(second.next()).isEmpty();
        assertThat(second.items())
                .singleElement()
                .returns("a", DeadSummary::id)
                .returns(DeadReason.FAILED, DeadSummary::reason)
                .returns(
                        "java.lang.IllegalStateException: one\nCaused by: java.io.IOException: root",
                        DeadSummary::error);
    }

    @Test
    void findsEveryDeathOfAnIdInAnyGroupAmongSoManyOfTheLatest() {
        die(List.of(Task.of("oldest").id("a~%")));
        die(IntStream.range(0, 1100).mapToObj(i -> Task.of("other")).toList());
        die(List.of(Task.of("again").id("a~%")));
        die(List.of(Task.of("grouped").id("a~%").group("g")));

        assertThat(dead.withId("a~%", 2000))
                .map(DeadSummary::group)
                .containsExactly(Optional.of("g"), Optional.empty(), Optional.empty());
        assertThat(dead.withId("a~%", 1102)).hasSize(2);
        assertThat(dead.withKeys(List.of("no such key"))).isEmpty();
    }
}
