package io.duetime.internal.store.audit;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.duetime.AuditEntry;
import io.duetime.AuditLog;
import io.duetime.Page;
import io.duetime.fixture.Fixture;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

class AuditStoreTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    @AutoClose
    final Store store = new Store(
            SharedRedis.redisson(), new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, fixture.clock));

    private static void add(AuditLog log, String... ids) {
        for (String id : ids) {
            log.addAsync("李", "tasks/cancel", Map.of("type", "orders"), List.of(id))
                    .join();
        }
    }

    @Test
    void keepsTheLatestEntriesAndPagesThemLatestFirst() {
        AuditLog log = new AuditStore(store.redis(), 3, 10_000);
        add(log, "a", "b", "c", "d", "\"e\"\n");

        Page<AuditEntry> first = log.list(null, 2);
        Page<AuditEntry> second = log.list(first.next().orElseThrow(), 2);

        assertThat(first.items()).flatMap(AuditEntry::ids).containsExactly("\"e\"\n", "d");
        assertThat(second.next()).isEmpty();
        assertThat(second.items())
                .singleElement()
                .returns(3L, AuditEntry::number)
                .returns(fixture.clock.instant(), AuditEntry::at)
                .returns("李", AuditEntry::actor)
                .returns(Map.of("type", "orders"), AuditEntry::details);
    }

    @Test
    void aLargeEntryPushesOutAsManyAsItMust() {
        AuditLog log = new AuditStore(store.redis(), 100, 1000);
        add(log, "a", "b", "c", "x".repeat(800));

        assertThat(log.list(null, 10).items()).map(AuditEntry::number).containsExactly(4L, 3L);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> add(log, "x".repeat(1 << 20)))
                .withMessageContaining("size of the audit entry");
    }

    @Test
    void anEntryWhoseReplyIsLostIsStoredOnce() {
        FaultProxy proxy = fixture.closing(FaultProxy.to(SharedRedis.server().port()));
        RedissonClient client = Clients.connect(proxy.address());
        fixture.closing(client::shutdown);
        AuditLog log = fixture.on(client, builder -> builder).admin().auditLog();
        add(log, "first");
        CompletableFuture<Void> dropped =
                proxy.dropNextReply(request -> request.contains("second"), FaultProxy.Then.CUT);

        add(log, "second");

        assertThat(dropped).isDone();
        assertThat(log.list(null, 10).items()).map(AuditEntry::number).containsExactly(2L, 1L);
    }
}
