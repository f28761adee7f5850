package io.duetime.followups;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

class LostRepliesTest {
    private static final TaskType<String> PAY = TaskType.of("pay", String.class);
    private static final TaskType<String> SHIP = TaskType.of("ship", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();

    /** The test's clock stands still, so no lease runs out: the call that is sent again must get its first answer. */
    @ParameterizedTest
    @ValueSource(strings = {"the completion", "the lease", "the delivery"})
    void aLostReplyCostsNothing(String lost) {
        FaultProxy proxy = fixture.closing(FaultProxy.to(server.port()));
        Config config = new Config();
        config.useSingleServer().setAddress(proxy.address()).setConnectionMinimumIdleSize(2);
        RedissonClient client = Redisson.create(config);
        fixture.closing(client::shutdown);
        Duetime duetime = start(client);
        // Redis must know the scripts, or the reply that is lost would only say that it does not.
        pay(duetime, "first");

        CompletableFuture<Void> dropped = proxy.dropNextReply(
                request -> switch (lost) {
                    case "the completion" -> request.contains("shipment of second");
                    case "the lease" -> request.contains(":routeStates") && !request.contains(":leases");
                    default -> request.contains(":deliveries");
                },
                FaultProxy.Then.CUT);
        pay(duetime, "second");

        assertThat(dropped).isDone();
        assertThat(duetime.admin().stats("ship").total(TypeStats.Total.SCHEDULED))
                .isEqualTo(2);
        assertThat(duetime.admin().stats("ship").followUpClashes()).isZero();
        assertThat(waiting(duetime)).isZero();
    }

    private Duetime start(RedissonClient client) {
        Duetime duetime =
                fixture.on(client, builder -> builder.testClock(fixture.clock).manualRuns());
        duetime.worker()
                .handle(PAY, (order, context) -> context.followWith(SHIP, Task.of("shipment of " + order)))
                .start();
        return duetime;
    }

    private static void pay(Duetime duetime, String order) {
        duetime.queue(PAY).schedule(Task.of(order));
        duetime.runDue(PATIENCE);
    }

    private static long waiting(Duetime duetime) {
        return duetime.admin().stats("pay").relay().orElseThrow().waiting();
    }
}
