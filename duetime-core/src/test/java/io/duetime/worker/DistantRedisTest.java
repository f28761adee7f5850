package io.duetime.worker;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats.Total;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.RawPartition;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/** A worker whose Redis is far away has several turns in flight. */
class DistantRedisTest {
    private static final TaskType<Integer> TYPE = TaskType.of("job", Integer.class);
    private static final int SLOTS = 4;

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();
    private final Duetime direct = fixture.on(fixture.clientOf(server), builder -> builder);
    private final FaultProxy proxy = fixture.closing(FaultProxy.to(server.port()));
    private final Queue<Integer> started = new ConcurrentLinkedQueue<>();
    private final Semaphore mayEnd = new Semaphore(0);

    @Test
    void aFreedSlotDoesNotWaitForTheTurnInFlightAndALostReplyRepeatsNoTask() {
        direct.queue(TYPE)
                .scheduleAll(IntStream.range(0, 5 * SLOTS).mapToObj(Task::of).toList());
        Worker worker = startWorker(Duration.ofMillis(400));
        await().atMost(PATIENCE).until(() -> started.size() == SLOTS);

        for (int ended = 1; ended <= 2 * SLOTS; ended++) {
            if (ended == SLOTS) {
                var unused = proxy.dropNextReply(request -> request.contains(worker.id() + "+"), FaultProxy.Then.CUT);
            }
            mayEnd.release();
            awaitCompleted(ended);
        }

        String receipts = "#" + worker.id() + "+";
        assertThat(new RawPartition(server, fixture.namespace, "job", 0)
                        .call("ZRANGE", "callers", 0, -1)
                        .texts())
                .anyMatch(caller -> caller.startsWith(receipts));
        assertThat(direct.admin().list("job", TaskState.RUNNING, null, 100).items())
                .as("nothing is fetched ahead, and every track claims under the worker's id")
                .hasSize(SLOTS)
                .allSatisfy(task -> assertThat(task.owner()).hasValue(worker.id()));
        proxy.delayReplies(Duration.ZERO);
        mayEnd.release(5 * SLOTS);
        awaitCompleted(5 * SLOTS);
        assertThat(started).hasSize(5 * SLOTS).doesNotHaveDuplicates();
        assertThat(direct.admin().stats("job").total(Total.STARTED)).isEqualTo(5 * SLOTS);
    }

    private Worker startWorker(Duration distance) {
        RedissonClient client = Clients.connect(proxy.address());
        fixture.closing(client::shutdown);
        Duetime far = fixture.on(client, builder -> builder);
        proxy.delayReplies(distance);
        return far.worker()
                .handle(TYPE, HandlerOptions.defaults().concurrency(SLOTS).lease(PATIENCE), (number, context) -> {
                    started.add(number);
                    mayEnd.acquire();
                })
                .start();
    }

    private void awaitCompleted(int count) {
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> direct.admin().stats("job").total(Total.COMPLETED) == count);
    }
}
