package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest {
    private static final TaskType<Object> TYPE = TaskType.of("job", Object.class);
    private static final Task<Object> TASK = Task.of("text");

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final TaskQueue<Object> queue = duetime.queue(TYPE);

    static Stream<Arguments> refusals() {
        List<Object> circle = new ArrayList<>();
        circle.add(List.of(circle));
        return Stream.of(
                refusal("type name must not be blank", queue -> TaskType.of(" ", String.class)),
                refusal("limit of 200 bytes", queue -> TaskType.of("订".repeat(67), String.class)),
                refusal("id must not be blank", queue -> queue.schedule(TASK.id(""))),
                refusal("id must not be null", queue -> queue.cancel(null)),
                refusal("limit of 512 bytes", queue -> queue.find("x".repeat(513))),
                refusal("half a surrogate pair", queue -> queue.schedule(TASK.id("\uD83D"))),
                refusal("reserved", queue -> queue.schedule(TASK.id("~~a~b"))),
                refusal("payload must not be null", queue -> Task.of(null)),
                refusal(
                        "takes 1048578 bytes, over the limit of 1048576",
                        queue -> queue.schedule(Task.of("x".repeat(1 << 20)))),
                refusal("cannot be encoded", queue -> queue.schedule(Task.of(new Object()))),
                refusal(
                        "cannot be encoded",
                        queue -> queue.scheduleAsync(Task.of(circle)).join()),
                refusal("over the limit of 8192", queue -> queue.schedule(TASK.header("trace", "x".repeat(8192)))),
                refusal("limit of 100 years", queue -> queue.schedule(TASK.after(Duration.ofMillis(Long.MAX_VALUE)))),
                refusal("limit of 100 years", queue -> queue.schedule(TASK.at(Instant.MAX))),
                refusal("limit of 100 years", queue -> queue.schedule(TASK.expiresAt(Instant.MAX))),
                refusal("limit of 100 years", queue -> queue.reschedule("id", Duration.ofSeconds(Long.MAX_VALUE))),
                refusal("tasks[2]: due time", queue -> queue.scheduleAll(List.of(TASK, TASK, TASK.at(Instant.MAX)))),
                refusal(
                        "concurrency must be between 1 and",
                        queue -> HandlerOptions.defaults().concurrency(0)),
                refusal("partitions must be between 1 and 256, but is 257", queue -> TYPE.partitions(257)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("refusals")
    void isRefusedByNameAndWritesNothing(String message, Function<TaskQueue<Object>, Object> call) {
        assertThatThrownBy(() -> call.apply(queue))
                .isInstanceOfAny(IllegalArgumentException.class, NullPointerException.class)
                .hasMessageContaining(message);
        assertThat(SharedRedis.server()
                        .call("KEYS", "duetime:" + fixture.namespace + ":*")
                        .texts())
                .isEmpty();
    }

    @Test
    void aPastTimeMeansNowAndTheFurthestOneIsExact() {
        Instant now = fixture.clock.instant();
        Instant furthest = now.plus(Duration.ofDays(36_525)).minusNanos(1000);
        queue.scheduleAll(List.of(
                TASK.at(now.minusSeconds(60)),
                TASK.at(Instant.MIN),
                TASK.after(Duration.ofSeconds(-1)),
                TASK.id("far").at(furthest)));
        List<TaskContext> runs = new CopyOnWriteArrayList<>();

        duetime.worker().handle(TYPE, (payload, context) -> runs.add(context)).start();
        duetime.runDue(PATIENCE);

        assertThat(runs)
                .extracting(TaskContext::dueAt)
                .containsExactlyInAnyOrder(now.minusSeconds(60), Instant.EPOCH, now);
        assertThat(runs).extracting(TaskContext::lateness).containsOnly(Duration.ZERO);
        assertThat(queue.find("far").orElseThrow().nextRunAt()).contains(furthest);
    }

    @Test
    void backoffTriplesAndNeverPassesItsCap() {
        RetryPolicy policy = RetryPolicy.defaults();
        assertThat(policy.delayAfter(3)).isBetween(Duration.ofSeconds(9), Duration.ofMillis(11_250));
        assertThat(Stream.of(9, 64, 1000, Integer.MAX_VALUE).map(policy::delayAfter))
                .allSatisfy(delay -> assertThat(delay).isBetween(Duration.ofMinutes(48), Duration.ofHours(1)));
    }

    @Test
    void aWorkerNeedsOneHandlerPerType() {
        assertThatThrownBy(() -> duetime.worker().start()).hasMessageContaining("at least one handler");
        assertThatThrownBy(() ->
                        duetime.worker().handle(TYPE, (payload, context) -> {}).handle(TYPE, (payload, context) -> {}))
                .hasMessageContaining("\"job\" has two handlers");
    }

    private static Arguments refusal(String message, Function<TaskQueue<Object>, Object> call) {
        return Arguments.of(message, call);
    }
}
