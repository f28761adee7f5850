package io.duetime.faults.contract;

import static io.duetime.faults.contract.Rig.JOB;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With {@code waitForReplicas}, a failover may repeat a group's current task, but never one before it. */
class OrderedFailoverTest {
    private static final TaskType<String> ORDERED = JOB.orderedGroups();
    private static final int GROUPS = 3;
    private static final int TASKS_PER_GROUP = 10;
    private static final int HELD_TASK = 3;

    @RegisterExtension
    final Rig rig = new Rig();

    private final Map<String, List<Integer>> starts = new ConcurrentHashMap<>();
    private final CountDownLatch allHeld = new CountDownLatch(GROUPS);
    private final CountDownLatch replicaIsCutOff = new CountDownLatch(1);

    @Test
    void onSentinel() {
        keepsTheOrderWhenAMasterDiesAheadOfItsReplica(rig.closing(Topology.sentinel()));
    }

    @Test
    void onCluster() {
        keepsTheOrderWhenAMasterDiesAheadOfItsReplica(rig.closing(Topology.cluster()));
    }

    private void keepsTheOrderWhenAMasterDiesAheadOfItsReplica(Topology topology) {
        Duetime duetime = rig.duetime(
                rig.client(topology.newClient()), builder -> builder.waitForReplicas(1, Duration.ofSeconds(2)));
        duetime.queue(ORDERED)
                .scheduleAll(IntStream.range(0, GROUPS * TASKS_PER_GROUP)
                        .mapToObj(i -> Task.of(String.valueOf(i / GROUPS)).group("group-" + i % GROUPS))
                        .toList());
        work(duetime);
        Rig.until(() -> allHeld.getCount() == 0);
        RedisServer master = topology.masters().stream()
                .filter(server -> !server.call("KEYS", "*:lines").texts().isEmpty())
                .findFirst()
                .orElseThrow();

        Rig.cutOff(topology.replicaOf(master), master);
        replicaIsCutOff.countDown();
        // The master now has completions and claims that the failover will undo.
        Rig.awaitCompleted(duetime, GROUPS * HELD_TASK + 1);
        topology.killMaster(master);
        topology.restart(master);

        Rig.until(() -> {
            TypeStats stats = duetime.admin().stats(JOB.name());
            return stats.waiting() + stats.running() == 0;
        });
        List<Integer> all = IntStream.range(0, TASKS_PER_GROUP).boxed().toList();
        assertThat(starts.values())
                .hasSize(GROUPS)
                .allSatisfy(numbers -> assertThat(numbers).isSorted().containsAll(all));
    }

    private void work(Duetime duetime) {
        duetime.worker()
                .handle(ORDERED, HandlerOptions.defaults().lease(Duration.ofSeconds(3)), (text, context) -> {
                    int number = Integer.parseInt(text);
                    starts.computeIfAbsent(context.group().orElseThrow(), group -> new CopyOnWriteArrayList<>())
                            .add(number);
                    if (number == HELD_TASK) {
                        allHeld.countDown();
                        replicaIsCutOff.await();
                    }
                })
                .start();
    }
}
