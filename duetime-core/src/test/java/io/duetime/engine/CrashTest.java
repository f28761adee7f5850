package io.duetime.engine;

import static io.duetime.engine.VictimWorker.TYPE;
import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TypeStats.Total;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Workers in JVMs of their own that are killed, frozen or brought down by a task. */
class CrashTest {
    private static final Duration LEASE = Duration.ofSeconds(2);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.live();
    private final TaskQueue<String> queue = duetime.queue(TYPE);

    @Test
    void aKilledWorkerLosesNothingAndOnlyWhatItHeldRunsTwice() {
        List<String> ids = IntStream.range(0, 2000).mapToObj(i -> "task-" + i).toList();
        queue.scheduleAll(ids.stream().map(id -> Task.of("work").id(id)).toList());
        ChildJvm victim = startVictim();
        await().atMost(PATIENCE).until(() -> total(Total.COMPLETED) >= 500);
        victim.kill();
        List<String> held = duetime.admin().list("victim", TaskState.RUNNING, null, 1000).items().stream()
                .map(TaskInfo::id)
                .toList();

        Queue<String> rest = new ConcurrentLinkedQueue<>();
        duetime.worker()
                .handle(TYPE, VictimWorker.options(LEASE), (text, context) -> rest.add(context.id()))
                .start();
        await().atMost(PATIENCE).until(() -> total(Total.COMPLETED) == 2000);

        Set<String> first = victim.lines().stream()
                .filter(line -> line.startsWith("start "))
                .map(line -> line.substring("start ".length()))
                .collect(Collectors.toSet());
        assertThat(Stream.concat(first.stream(), rest.stream()).collect(Collectors.toSet()))
                .isEqualTo(Set.copyOf(ids));
        assertThat(rest.stream().filter(first::contains)).isSubsetOf(held);
        assertThat(held).isNotEmpty().hasSizeLessThanOrEqualTo(50);
        assertThat(total(Total.LOST_LEASES)).isEqualTo(held.size());
        assertThat(fixture.raw("victim", 0).contentKeys()).isEmpty();
    }

    @Test
    void aLeaseIsRenewedWhileItsWorkerLivesAndFencedOnceItIsTakenOver() throws Exception {
        List<Task<String>> tasks = IntStream.range(0, 50)
                .mapToObj(i -> Task.of(i % 2 == 0 ? "return once lost" : "fail once lost")
                        .id("task-" + i))
                .toList();
        queue.scheduleAll(tasks);
        ChildJvm victim = startVictim();
        await().atMost(PATIENCE).until(() -> total(Total.STARTED) == 50);
        Instant allBusy = duetime.admin().now();
        CountDownLatch takenOver = new CountDownLatch(50);
        CountDownLatch finish = new CountDownLatch(1);
        Worker heir = duetime.worker()
                .handle(TYPE, VictimWorker.options(LEASE), (text, context) -> {
                    takenOver.countDown();
                    finish.await();
                })
                .start();

        await().atMost(PATIENCE).until(() -> duetime.admin().now().isAfter(allBusy.plus(LEASE.multipliedBy(2))));
        assertThat(total(Total.STARTED)).isEqualTo(50);
        victim.freeze();
        assertThat(takenOver.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        victim.thaw();
        tasks.forEach(task -> assertThat(victim.awaitLine("end ")).endsWith("LOST"));

        assertThat(duetime.admin().list("victim", TaskState.RUNNING, null, 100).items())
                .hasSize(50)
                .allMatch(task -> task.owner().orElseThrow().equals(heir.id()) && task.attempts() == 1);
        finish.countDown();
        await().atMost(PATIENCE).until(() -> total(Total.COMPLETED) == 50);
        assertThat(total(Total.DIED)).isZero();
    }

    @Test
    void aTaskThatKillsItsWorkerEndsDeadAndItsNeighboursComplete() {
        queue.scheduleAll(IntStream.range(0, 10)
                .mapToObj(i -> Task.of(i == 5 ? "halt" : "work").id("task-" + i))
                .toList());

        for (int death = 0; death < 3; death++) {
            assertThat(startVictim().awaitExit()).isEqualTo(1);
        }
        startVictim();

        await().atMost(PATIENCE).until(() -> total(Total.COMPLETED) + total(Total.DIED) == 10);
        assertThat(queue.find("task-5").orElseThrow().deadReason()).contains(DeadReason.WORKER_LOST);
        assertThat(total(Total.COMPLETED)).isEqualTo(9);
    }

    private ChildJvm startVictim() {
        return fixture.closing(ChildJvm.start(
                VictimWorker.class,
                SharedRedis.server().address(),
                fixture.namespace,
                Long.toString(LEASE.toMillis())));
    }

    private long total(Total total) {
        return duetime.admin().stats("victim").total(total);
    }
}
