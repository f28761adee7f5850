package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.CancelOutcome;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.ReplayOutcome;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskInfo;
import io.duetime.TaskInterceptor;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A task's way from being scheduled to its end, on a clock that the test moves. */
class TaskLifeTest {
    record Order(long orderId) {}

    private static final TaskType<Order> CLOSE = TaskType.of("close-order", Order.class);
    private static final Task<Order> TASK = Task.of(new Order(42)).id("order-42");

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final TaskQueue<Order> orders = duetime.queue(CLOSE);
    private final List<TaskContext> runs = new CopyOnWriteArrayList<>();

    @Test
    void runsOnceAtItsTimeAndLeavesNothing() {
        List<Order> payloads = new CopyOnWriteArrayList<>();
        work(HandlerOptions.defaults(), (order, context) -> payloads.add(order));
        Instant due = fixture.clock.instant().plus(Duration.ofMinutes(30));

        assertThat(orders.schedule(TASK.after(Duration.ofMinutes(30)).header("tenant", "甲"))
                        .outcome())
                .isEqualTo(ScheduleOutcome.CREATED);
        fixture.advanceAndRun(duetime, Duration.ofMinutes(30).minusNanos(1000));
        assertThat(runs).isEmpty();
        assertThat(orders.find("order-42").orElseThrow().nextRunAt()).contains(due);

        fixture.advanceAndRun(duetime, Duration.ofNanos(1000));
        assertThat(payloads).containsExactly(new Order(42));
        TaskContext run = runs.get(0);
        assertThat(run.id()).isEqualTo("order-42");
        assertThat(run.attempt()).isEqualTo(1);
        assertThat(run.dueAt()).isEqualTo(due);
        assertThat(run.lateness()).isZero();
        assertThat(run.headers()).isEqualTo(Map.of("tenant", "甲"));
        assertThat(run.scheduleName()).isEmpty();
        assertThat(orders.find("order-42")).isEmpty();
        assertThat(fixture.raw("close-order", 0).contentKeys()).isEmpty();
    }

    @Test
    void retriesByItsPolicyThenDiesAndCanBeReplayed() {
        RetryPolicy policy = RetryPolicy.delays(Duration.ofSeconds(5), Duration.ofSeconds(50));
        work(HandlerOptions.defaults().retry(policy), (order, context) -> {
            if (runs.size() <= 3) {
                throw new AssertionError("broken", new IOException("disk"));
            }
        });
        orders.schedule(TASK);

        duetime.runDue(PATIENCE);
        TaskInfo waiting = orders.find("order-42").orElseThrow();
        assertThat(waiting.attempts()).isEqualTo(1);
        assertThat(waiting.nextRunAt()).contains(fixture.clock.instant().plusSeconds(5));
        assertThat(waiting.lastError().orElseThrow()).contains("broken", "Caused by: java.io.IOException: disk");
        fixture.advanceAndRun(duetime, Duration.ofSeconds(5));
        fixture.advanceAndRun(duetime, Duration.ofSeconds(50));

        TaskInfo dead = orders.find("order-42").orElseThrow();
        assertThat(dead.deadReason()).contains(DeadReason.FAILED);
        assertThat(dead.attempts()).isEqualTo(3);
        assertThat(duetime.admin().replayDead("close-order", dead.deadKey().orElseThrow()))
                .isEqualTo(ReplayOutcome.REPLAYED);
        duetime.runDue(PATIENCE);
        assertThat(runs).extracting(TaskContext::attempt).containsExactly(1, 2, 3, 1);
        assertThat(runs)
                .extracting(TaskContext::idempotencyKey)
                .containsOnly(runs.get(0).idempotencyKey());
        assertThat(runs).extracting(TaskContext::fencingToken).isSorted().doesNotHaveDuplicates();
        assertThat(fixture.raw("close-order", 0).contentKeys()).isEmpty();
    }

    @Test
    void eachUseOfAnIdHasItsOwnIdempotencyKey() {
        work(HandlerOptions.defaults(), (order, context) -> {});
        for (int use = 0; use < 2; use++) {
            orders.schedule(TASK);
            duetime.runDue(PATIENCE);
        }
        assertThat(runs).extracting(TaskContext::idempotencyKey).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void signalsSnoozeRetryAndGiveUp() {
        Iterator<RuntimeException> signals = List.of(
                        TaskSignal.snooze(Duration.ofHours(1)),
                        new IllegalStateException(TaskSignal.retryAfter(Duration.ofHours(2))),
                        TaskSignal.giveUp("order is gone"))
                .iterator();
        work(HandlerOptions.defaults(), (order, context) -> {
            throw signals.next();
        });
        orders.schedule(TASK);

        duetime.runDue(PATIENCE);
        fixture.advanceAndRun(duetime, Duration.ofHours(1));
        fixture.advanceAndRun(duetime, Duration.ofMinutes(119));
        assertThat(runs).extracting(TaskContext::attempt).containsExactly(1, 1);
        fixture.advanceAndRun(duetime, Duration.ofMinutes(1));

        assertThat(runs).extracting(TaskContext::attempt).containsExactly(1, 1, 2);
        TaskInfo dead = orders.find("order-42").orElseThrow();
        assertThat(dead.deadReason()).contains(DeadReason.GAVE_UP);
        assertThat(dead.lastError().orElseThrow()).contains("order is gone");
    }

    @Test
    void aFailureThatCannotDescribeItselfStillSpendsAnAttempt() {
        work(HandlerOptions.defaults().retry(RetryPolicy.none()), (order, context) -> {
            throw new IllegalStateException() {
                @Override
                public String getMessage() {
                    throw new UnsupportedOperationException();
                }
            };
        });
        orders.schedule(TASK);
        duetime.runDue(PATIENCE);
        assertThat(orders.find("order-42").orElseThrow().deadReason()).contains(DeadReason.FAILED);
    }

    @Test
    void aHugeErrorIsCutAndKeepsItsCause() {
        work(HandlerOptions.defaults(), (order, context) -> {
            throw new IllegalStateException("x".repeat(20_000), new IOException("the real cause"));
        });
        orders.schedule(TASK);
        duetime.runDue(PATIENCE);
        String error = orders.find("order-42").orElseThrow().lastError().orElseThrow();
        assertThat(error).contains("the real cause").hasSizeLessThanOrEqualTo(4096);
    }

    @Test
    void aKeptIdStaysTakenUntilItsRetentionEnds() {
        TaskType<Order> kept = CLOSE.keepCompleted(Duration.ofHours(1));
        duetime.worker().handle(kept, (order, context) -> {}).start();
        orders.schedule(TASK);
        duetime.runDue(PATIENCE);

        assertThat(orders.find("order-42").orElseThrow().state()).isEqualTo(TaskState.COMPLETED);
        assertThat(orders.schedule(TASK).outcome()).isEqualTo(ScheduleOutcome.EXISTS);
        fixture.advanceAndRun(duetime, Duration.ofHours(1));
        assertThat(fixture.raw("close-order", 0).contentKeys()).isEmpty();
        assertThat(orders.schedule(TASK).outcome()).isEqualTo(ScheduleOutcome.CREATED);
    }

    @Test
    void interceptorsWrapSchedulingAndRunningInOrderAndListenersHearTheOutcome() {
        List<String> events = new CopyOnWriteArrayList<>();
        Duetime traced = fixture.manual(builder -> builder.interceptor(tracing("outer", events))
                .interceptor(tracing("inner", events))
                .listener(new RunListener() {
                    @Override
                    public void onStart(TaskContext context) {
                        throw new IllegalStateException("a broken listener harms no run");
                    }

                    @Override
                    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
                        events.add(outcome.name());
                    }
                }));
        traced.worker().handle(CLOSE, (order, context) -> events.add("handler")).start();
        traced.queue(CLOSE).schedule(TASK);
        traced.runDue(PATIENCE);
        assertThat(events).containsExactly("outer=set", "inner=set", "handler", "COMPLETED");
    }

    @Test
    void aBulkGivesEachTaskItsOwnOutcomeInOrder() {
        TaskQueue<Order> spread =
                duetime.queue(TaskType.of("spread", Order.class).partitions(3));
        List<Task<Order>> tasks = IntStream.range(0, 3000)
                .mapToObj(i -> Task.of(new Order(i)).id("id-" + i % 2000))
                .toList();

        List<ScheduleResult> results = spread.scheduleAll(tasks);

        assertThat(results)
                .extracting(ScheduleResult::id)
                .isEqualTo(tasks.stream().map(task -> task.id().orElseThrow()).toList());
        assertThat(results.subList(0, 2000)).extracting(ScheduleResult::outcome).containsOnly(ScheduleOutcome.CREATED);
        assertThat(results.subList(2000, 3000))
                .extracting(ScheduleResult::outcome)
                .containsOnly(ScheduleOutcome.EXISTS);
        assertThat(spread.cancelAll(List.of("id-1", "none", "id-1")))
                .containsExactly(CancelOutcome.CANCELLED, CancelOutcome.NOT_FOUND, CancelOutcome.NOT_FOUND);
    }

    @Test
    void asynchronousWritesKeepTheirOrderFromTheFirstUseOn() {
        List<CompletableFuture<ScheduleResult>> results = IntStream.range(0, 300)
                .mapToObj(i ->
                        orders.scheduleAsync(Task.of(new Order(i)).id("same").replacing()))
                .toList();

        assertThat(results.get(0).join().outcome()).isEqualTo(ScheduleOutcome.CREATED);
        assertThat(results.get(299).join().outcome()).isEqualTo(ScheduleOutcome.REPLACED);
        assertThat(orders.find("same").orElseThrow().payload()).asString(UTF_8).isEqualTo("{\"orderId\":299}");
    }

    private void work(HandlerOptions options, Handler<Order> handler) {
        duetime.worker()
                .handle(CLOSE, options, (order, context) -> {
                    runs.add(context);
                    handler.handle(order, context);
                })
                .start();
    }

    private static TaskInterceptor tracing(String name, List<String> events) {
        return new TaskInterceptor() {
            @Override
            public <T> Task<T> beforeSchedule(String type, Task<T> task) {
                return task.header(name, "set");
            }

            @Override
            public void aroundRun(TaskContext context, Invocation run) throws Exception {
                events.add(name + "=" + context.headers().get(name));
                run.proceed();
            }
        };
    }
}
