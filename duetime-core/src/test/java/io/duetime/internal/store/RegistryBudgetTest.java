package io.duetime.internal.store;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.TaskType;
import io.duetime.WorkerInfo;
import io.duetime.fixture.CommandCounts;
import io.duetime.fixture.Fixture;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RegistryBudgetTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();
    private final Store store =
            new Store(fixture.clientOf(server), new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, null));

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void largeReportsAreReadInSeveralCalls() {
        Map<TypeStore, Registry.TypeSlots> types = types(10_100);
        for (int i = 0; i < 3; i++) {
            store.registry()
                    .report("worker-" + i, ThisProcess.describe(), Duration.ZERO, types, List.of(), Duration.ofHours(1))
                    .join();
        }

        List<WorkerInfo> workers = store.registry().workers();

        assertThat(workers).hasSize(3).allMatch(worker -> worker.types().size() == 10_000);
        assertThat(CommandCounts.during(server, () -> store.registry().workers())
                        .get("zrangebyscore"))
                .isLessThan(CommandCounts.during(server, () -> store.registry().workers())
                        .get("evalsha"));
    }

    @Test
    void manyTypesAreRegisteredInSeveralCalls() {
        Map<TypeStore, Registry.TypeSlots> types = types(1001);
        store.registry().remove("loads the script").join();
        types.keySet()
                .forEach(type -> type.confirm(type.creating(
                                Needs.of(TaskType.of("any", String.class).partitions(1)),
                                CompletableFuture::completedFuture)
                        .join()));

        Map<String, Long> commands = CommandCounts.during(
                server,
                () -> store.registry()
                        .report("worker", ThisProcess.describe(), Duration.ZERO, types, List.of(), PATIENCE)
                        .join());

        assertThat(commands.get("evalsha")).isGreaterThanOrEqualTo(2);
        assertThat(store.registry().types()).hasSize(1001);
        assertThat(store.registry().workers()).hasSize(1);
    }

    private Map<TypeStore, Registry.TypeSlots> types(int count) {
        Map<TypeStore, Registry.TypeSlots> types = new HashMap<>();
        for (int i = 0; i < count; i++) {
            types.put(store.type(TaskType.of("x".repeat(190) + i, String.class)), new Registry.TypeSlots(1, 0, 0));
        }
        return types;
    }
}
