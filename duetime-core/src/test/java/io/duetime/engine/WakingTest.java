package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/** How a sleeping worker learns of tasks, on Redis's own clock. */
class WakingTest {
    private static final TaskType<String> TYPE = TaskType.of("wake", String.class);

    /** Longer than any test waits, so that only a hint can wake the worker. */
    private static final Duration NO_POLL = Duration.ofHours(1);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final BlockingQueue<TaskContext> runs = new LinkedBlockingQueue<>();

    @Test
    void aWorkerThatStartsLateRunsWhatAProducerLeft() throws Exception {
        try (Duetime producer = fixture.live()) {
            IntStream.range(0, 10).forEach(i -> {
                var unused = producer.queue(TYPE).scheduleAsync(Task.of("left"));
            });
        }
        work(fixture.live(), NO_POLL);
        for (int i = 0; i < 10; i++) {
            assertThat(nextRun().attempt()).isEqualTo(1);
        }
    }

    @Test
    void aShortDelayIsNeverHeldByALongOneAddedWithIt() throws Exception {
        work(fixture.live(), NO_POLL);
        TaskQueue<String> one = fixture.live().queue(TYPE);
        TaskQueue<String> other = fixture.live().queue(TYPE);
        for (int round = 0; round < 100; round++) {
            var slow = one.scheduleAsync(Task.of("long").id("long").after(Duration.ofMinutes(50)));
            other.schedule(Task.of("short").id("short-" + round).after(Duration.ofMillis(round % 5)));
            slow.join();

            TaskContext run = nextRun();
            assertThat(run.id()).isEqualTo("short-" + round);
            assertThat(run.startedAt()).isAfterOrEqualTo(run.dueAt());
            one.cancel("long");
        }
    }

    @Test
    void theFallbackPollFindsATaskWhoseHintWasSuppressed() throws Exception {
        RedisServer server = fixture.privateServer();
        server.call("ACL", "SETUSER", "default", "-publish");
        RedissonClient client = fixture.clientOf(server);
        Duetime producer = fixture.on(client, builder -> builder);
        producer.queue(TYPE).schedule(Task.of("late").after(Duration.ofHours(1)));
        Duetime consumer = fixture.on(client, builder -> builder);
        work(consumer, Duration.ofMillis(100));
        consumer.runDue(PATIENCE);

        producer.queue(TYPE).schedule(Task.of("soon").id("soon").after(Duration.ofMillis(200)));

        assertThat(nextRun().id()).isEqualTo("soon");
        assertThat(server.call("ACL", "LOG").list()).as("refused hints").isNotEmpty();
    }

    @Test
    void aWorkerLooksAgainAfterItsSubscriptionWasCut() throws Exception {
        RedisServer server = fixture.privateServer();
        Duetime duetime = fixture.on(fixture.clientOf(server), builder -> builder);
        work(duetime, NO_POLL);
        await().atMost(PATIENCE)
                .until(() -> !server.call("PUBSUB", "CHANNELS").list().isEmpty());
        duetime.runDue(PATIENCE);
        server.call("ACL", "SETUSER", "default", "-publish");
        duetime.queue(TYPE).schedule(Task.of("unheard").id("unheard"));

        server.call("CLIENT", "KILL", "TYPE", "pubsub");

        assertThat(nextRun().id()).isEqualTo("unheard");
    }

    @Test
    void aScheduleAndAResumeWakeItToo() throws Exception {
        Duetime duetime = fixture.live();
        work(duetime, NO_POLL);
        duetime.queue(TYPE).schedules().put("tick", Recurrence.fixedDelay(Duration.ofMillis(10)), "tick");
        assertThat(nextRun().scheduleName()).contains("tick");
        assertThat(nextRun().scheduleName()).contains("tick");
        duetime.queue(TYPE).schedules().remove("tick");

        duetime.admin().pause("wake");
        duetime.queue(TYPE).schedule(Task.of("held").id("held"));
        duetime.runDue(PATIENCE);
        runs.clear();
        duetime.admin().resume("wake");
        assertThat(nextRun().id()).isEqualTo("held");
    }

    private void work(Duetime duetime, Duration poll) {
        // With a lease this long, no renewal brings a turn either.
        HandlerOptions options = HandlerOptions.defaults().lease(Duration.ofHours(3));
        duetime.worker()
                .fallbackPoll(poll)
                .handle(TYPE, options, (text, context) -> runs.add(context))
                .start();
    }

    private TaskContext nextRun() throws InterruptedException {
        TaskContext run = runs.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(run).as("a run").isNotNull();
        return run;
    }
}
