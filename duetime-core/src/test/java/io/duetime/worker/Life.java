package io.duetime.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/**
 * A worker starts, completes, retries, records a step, fires a schedule, splits a bulk, tells its dead handler of a death, fills all
 * its slots and closes.
 */
public final class Life implements Runnable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final TaskType<String> TYPE = TaskType.of("job", String.class);
    private static final TaskType<String> ROW = TaskType.of("row", String.class);
    private static final HandlerOptions OPTIONS = HandlerOptions.defaults()
            .concurrency(3)
            .lease(Duration.ofSeconds(1))
            .maxLostWorkers(255)
            .retry(RetryPolicy.delays(Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO));

    @Override
    public void run() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        CountDownLatch heard = new CountDownLatch(1);
        Duetime.Builder builder = Duetime.builder(SharedRedis.redisson())
                .namespace(SharedRedis.namespace())
                .callTimeout(Duration.ofSeconds(1))
                .listener(new RunListener() {
                    @Override
                    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
                        context.scheduleName().ifPresent(name -> heard.countDown());
                    }
                });
        AtomicReference<Duetime> built = new AtomicReference<>();
        repeat("build", () -> built.set(builder.build()));
        Duetime duetime = built.get();
        try {
            work(duetime, heard);
        } finally {
            repeat("close", duetime::close);
        }
        waitFor(
                "the loop's end",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> !before.contains(thread)
                                && thread.getContextClassLoader() == Life.class.getClassLoader())
                        .noneMatch(thread -> thread.getName().startsWith("duetime-loop")));
    }

    private static void work(Duetime duetime, CountDownLatch heard) {
        Semaphore held = new Semaphore(0);
        CountDownLatch told = new CountDownLatch(1);
        schedule(duetime, TYPE, "fail once", "step");
        schedule(duetime, ROW, "a", "b", "c");
        repeat(
                "start",
                () -> duetime.worker()
                        .fallbackPoll(Duration.ofMillis(100))
                        .shutdownGrace(Duration.ZERO)
                        .handle(TYPE, OPTIONS, (text, context) -> obey(text, context, held))
                        .handleBulk(ROW, 2, OPTIONS, tasks -> assertThat(tasks).hasSize(1))
                        .onDead(TYPE, OPTIONS, death -> told.countDown())
                        .declare(TYPE, "often", Recurrence.fixedDelay(Duration.ofMillis(10)), "fire")
                        .start());
        waitFor("the end of an occurrence", () -> heard.getCount() == 0);
        repeat("pause", () -> duetime.queue(TYPE).schedules().pause("often"));
        waitFor(
                "no task left",
                () -> Stream.of("job", "row")
                        .map(duetime.admin()::stats)
                        .allMatch(stats -> stats.waiting() + stats.running() + stats.dead() == 0));
        repeat(
                "scheduleAsync",
                () -> duetime.queue(TYPE)
                        .scheduleAsync(Task.of("die").id("die"))
                        .join());
        waitFor("the news of a death", () -> told.getCount() == 0);
        schedule(duetime, TYPE, "hold 1", "hold 2", "hold 3");
        waitFor("all slots in use", () -> held.getQueueLength() == 3);
    }

    private static void obey(String text, TaskContext context, Semaphore held) throws Exception {
        switch (text) {
            case "fire" -> {}
            case "step" -> context.once("step", () -> {});
            case "fail once" -> assertThat(context.attempt()).isGreaterThan(1);
            case "die" -> throw TaskSignal.giveUp("as told");
            default -> held.acquire();
        }
    }

    private static void schedule(Duetime duetime, TaskType<String> type, String... texts) {
        repeat(
                "schedule",
                () -> duetime.queue(type)
                        .scheduleAll(Stream.of(texts)
                                .map(text -> Task.of(text).id(text))
                                .toList()));
    }

    /** The Error may reach a caller, who must then be able to try again. */
    private static void repeat(String what, Runnable call) {
        waitFor(what, () -> {
            call.run();
            return true;
        });
    }

    private static void waitFor(String what, Callable<Boolean> condition) {
        await(what)
                .dontCatchUncaughtExceptions()
                .ignoreExceptionsInstanceOf(Throwable.class)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(PATIENCE)
                .until(condition);
    }
}
