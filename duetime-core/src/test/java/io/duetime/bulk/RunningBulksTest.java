package io.duetime.bulk;

import static io.duetime.bulk.Rows.DEFAULTS;
import static io.duetime.bulk.Rows.ROW;
import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.fixture.Scenario.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.BulkTask;
import io.duetime.HandlerOptions;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.TaskContext;
import io.duetime.TaskInterceptor;
import io.duetime.TypeStats;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Logs;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What happens to the tasks of a call while it runs, and who hears of them. */
class RunningBulksTest {
    /** Waits for the lease would make the tests slow, so a cancel has the worker renew at once. */
    private static final HandlerOptions LONG_LEASE = DEFAULTS.lease(Duration.ofHours(1));

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Semaphore goOn = new Semaphore(0);
    private final Map<String, TaskContext> running = new ConcurrentHashMap<>();

    @AfterEach
    void freeThreads() {
        goOn.release(1000);
    }

    @Test
    void aCancelledOrLostTaskInterruptsNoOther() {
        Rows rows = new Rows(fixture.live()).add("cancelled", "lost", "stays");
        rows.handle(3, LONG_LEASE.bulkLinger(PATIENCE), this::hold);
        await().atMost(PATIENCE).until(() -> running.size() == 3);

        fixture.raw("row", 0).call("HDEL", "states", "lost");
        rows.queue.cancel("cancelled");
        await().atMost(PATIENCE)
                .until(() -> running.get("cancelled").isCancelled()
                        && running.get("lost").isLost());
        goOn.release();

        rows.awaitCompleted(1);
        assertThat(running.values()).noneMatch(TaskContext::wasInterrupted);
        assertThat(rows.queue.find("stays")).isEmpty();
        assertThat(rows.calls).hasSize(1);
    }

    @Test
    void theHandlerIsInterruptedOnceAllItsTasksAreCancelled() {
        Rows rows = new Rows(fixture.live()).add("a", "b");
        rows.handle(2, LONG_LEASE, this::hold);
        await().atMost(PATIENCE).until(() -> running.size() == 2);

        rows.queue.cancel("b");
        rows.queue.cancel("a");

        await().atMost(PATIENCE).until(() -> rows.stats().running() == 0);
        assertThat(running.values()).allMatch(TaskContext::wasInterrupted);
    }

    @Test
    void allLeasesOfALargeBulkAreRenewed() {
        Rows rows = new Rows(fixture.live()).add(numbered("r", 600));
        rows.handle(600, DEFAULTS.lease(Duration.ofSeconds(6)).bulkLinger(PATIENCE), this::hold);
        await().atMost(PATIENCE).until(() -> running.size() == 600);
        var partition = fixture.raw("row", 0);
        long lastEnd = running.values().stream()
                .mapToLong(context -> context.startedAt().plusMillis(6001).toEpochMilli() * 1000)
                .max()
                .orElseThrow();

        await().atMost(PATIENCE)
                .until(() -> partition.call("ZCOUNT", "leases", lastEnd, "+inf").number() == 600);
        goOn.release();

        rows.awaitCompleted(600);
    }

    @Test
    void aStopHandsBackAllTasksOfAnInterruptedCallAtNoCost() {
        Rows rows = new Rows(fixture.live()).add("a", "b");
        Worker worker = rows.duetime
                .worker()
                .shutdownGrace(Duration.ZERO)
                .handleBulk(ROW, 2, tasks -> {
                    try {
                        hold(tasks);
                    } catch (InterruptedException e) {
                        tasks.forEach(task -> task.fail(e));
                    }
                })
                .start();
        await().atMost(PATIENCE).until(() -> running.size() == 2);

        worker.close();

        assertThat(rows.stats().waiting()).isEqualTo(2);
        assertThat(rows.stats().total(TypeStats.Total.RETRIED)).isZero();
    }

    @Test
    void tasksThatFindNoSlotGoBackForOtherWorkers() {
        Rows rows = new Rows(fixture.live()).add(numbered("r", 20));
        HandlerOptions options = DEFAULTS.concurrency(1).retry(RetryPolicy.none());
        rows.handle(20, options, tasks -> {
            if (tasks.size() > 1) {
                throw new IOException("now each needs a call of its own");
            }
            hold(tasks);
        });
        await().atMost(PATIENCE).until(() -> running.size() == 1);

        new Rows(fixture.live()).handle(20, options, tasks -> {});

        rows.awaitCompleted(19);
    }

    @Test
    void listenersHearOfEachTaskAndInterceptorsOfEachCall() {
        List<String> heard = new CopyOnWriteArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void onStart(TaskContext context) {
                heard.add("start " + context.id());
            }

            @Override
            public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
                heard.add(outcome + " " + context.id());
            }
        };
        Rows rows = new Rows(fixture.manual(builder ->
                builder.listener(listener).interceptor(telling("outer", heard)).interceptor(telling("inner", heard))));
        rows.add("a", "b").handle(10, DEFAULTS, tasks -> tasks.get(1).fail(new IOException("no")));

        rows.run();

        assertThat(heard).containsExactly("start a", "start b", "outer of 2", "inner of 2", "COMPLETED a", "RETRIED b");
    }

    @Test
    void theLogWarnsOfAnInterceptorThatKnowsNoBulks() {
        Logs logs = fixture.closing(new Logs());
        class Tenant implements TaskInterceptor {
            @Override
            public void aroundRun(TaskContext context, Invocation run) throws Exception {
                run.proceed();
            }
        }
        Rows rows = new Rows(
                fixture.manual(builder -> builder.interceptor(new Tenant()).interceptor(new TaskInterceptor() {})));

        rows.handle(10, DEFAULTS, tasks -> {});

        assertThat(logs.containing("no aroundBulk")).singleElement().asString().contains("Tenant");
    }

    @Test
    void stepsBelongToEachTask() {
        List<String> charged = new CopyOnWriteArrayList<>();
        Rows rows = new Rows(fixture.manual()).add("a", "b");
        rows.handle(10, DEFAULTS.retry(RetryPolicy.delays(Duration.ZERO)), tasks -> {
            for (BulkTask<String> task : tasks) {
                task.context().once("charge", () -> charged.add(task.payload()));
            }
            assertThat(tasks).hasSize(1);
        });

        rows.run();

        assertThat(charged).containsExactly("a", "b");
        assertThat(rows.completed()).isEqualTo(2);
    }

    private void hold(List<BulkTask<String>> tasks) throws InterruptedException {
        tasks.forEach(task -> running.put(task.payload(), task.context()));
        goOn.acquire();
    }

    private static TaskInterceptor telling(String name, List<String> heard) {
        return new TaskInterceptor() {
            @Override
            public void aroundBulk(List<TaskContext> contexts, Invocation run) throws Exception {
                heard.add(name + " of " + contexts.size());
                run.proceed();
            }
        };
    }
}
