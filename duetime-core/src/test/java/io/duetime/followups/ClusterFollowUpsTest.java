package io.duetime.followups;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.ClusterTopology;
import io.duetime.testsupport.Topology;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

class ClusterFollowUpsTest {
    private static final TaskType<String> PAY = TaskType.of("pay", String.class).partitions(1);
    private static final TaskType<String> SHIP =
            TaskType.of("ship", String.class).partitions(6);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void theyReachEveryMasterAndItsReplica() {
        ClusterTopology cluster = fixture.closing(Topology.cluster());
        RedissonClient client = cluster.newClient();
        fixture.closing(client::shutdown);
        Duetime duetime = fixture.on(client, builder -> builder.manualRuns().waitForReplicas(1, PATIENCE));
        duetime.queue(PAY).schedule(Task.of("order"));
        duetime.worker()
                .handle(
                        PAY,
                        (order, context) -> IntStream.range(0, 60)
                                .forEach(n ->
                                        context.followWith(SHIP, Task.of(order).id("parcel-" + n))))
                .start();

        duetime.runDue(PATIENCE);

        assertThat(duetime.admin().stats("ship").waiting()).isEqualTo(60);
        assertThat(duetime.admin().stats("pay").relay().orElseThrow().waiting()).isZero();
        assertThat(cluster.masters())
                .hasSize(3)
                .allMatch(master -> !cluster.replicaOf(master)
                        .call("KEYS", "*:ship:*:due")
                        .texts()
                        .isEmpty());
    }
}
