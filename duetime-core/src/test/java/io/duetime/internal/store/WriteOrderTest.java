package io.duetime.internal.store;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.TaskType;
import io.duetime.fixture.CommandCounts;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.RawPartition;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.store.transport.StoreSettings;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.redisson.api.RedissonClient;

/** Writes that share a routing key reach Redis in order. The script here appends each item to a list. */
class WriteOrderTest {
    private static final Script APPEND = Script.write("test/append").maxItems(500);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final RedisServer server = fixture.privateServer();
    private final FaultProxy proxy = fixture.closing(FaultProxy.to(server.port()));
    private final WriteLane lane = openLane();

    @Test
    void aBulkOfOneKeyWhoseFirstReplyIsLostIsStoredOnceInOrderAndInFewCalls() {
        List<Item> bulk = items("group", "bulk-", 2500);
        CompletableFuture<Void> dropped =
                proxy.dropNextReply(request -> request.contains("bulk-"), FaultProxy.Then.CUT);

        Map<String, Long> commands =
                CommandCounts.during(server, () -> lane.submit(APPEND, bulk).join());

        assertThat(dropped).isDone();
        assertThat(stored()).isEqualTo(bulk.stream().map(Item::subject).toList());
        assertThat(commands.get("evalsha")).isBetween(6L, 10L);
    }

    @ParameterizedTest
    @CsvSource({"10, 1", "11, 0", "11, 1", "400, 255", "400, 32768", "400, 65535", "400, 65536", "12, 30000"})
    void argumentsArriveWholeWhetherOrNotTheyArePacked(int count, int lengthOfOne) {
        List<Item> bulk = new ArrayList<>(items("key", "é\0", count - 1));
        bulk.add(count / 2, Item.of("key", "x".repeat(lengthOfOne)));

        lane.submit(APPEND, bulk).join();

        assertThat(stored()).isEqualTo(bulk.stream().map(Item::subject).toList());
    }

    @Test
    void onlyWritesOfOtherKeysPassTheRestOfABulk() {
        List<Item> twoKeys = List.of(Item.of("group", "second"), Item.of("linked", "third"));
        server.freeze();
        List<CompletableFuture<byte[]>> writes = Stream.of(
                        items("group", "bulk-", 2500),
                        List.of(Item.of("group", "first")),
                        twoKeys,
                        List.of(Item.of("linked", "fourth")),
                        List.of(Item.of("other", "bystander")))
                .map(items -> lane.submit(APPEND, items))
                .toList();
        server.thaw();
        writes.forEach(CompletableFuture::join);

        assertThat(stored()).endsWith("bulk-2499", "first", "second", "third", "fourth");
        assertThat(stored().indexOf("bystander")).isEqualTo(500);
    }

    @Test
    void aLaneTakesANewCallerNameAfterAPauseAsWhenItsJvmWasRestored() {
        RawPartition raw = new RawPartition(server, fixture.namespace, "job", 0);
        fixture.clock.advance(Duration.ofSeconds(59));
        lane.submit(APPEND, items("key", "a", 1)).join();
        assertThat(raw.call("ZCARD", "callers").number()).isEqualTo(1);

        fixture.clock.advance(Duration.ofSeconds(60));
        lane.submit(APPEND, items("key", "b", 1)).join();

        assertThat(raw.call("ZCARD", "callers").number()).isEqualTo(2);
    }

    private WriteLane openLane() {
        RedissonClient client = Clients.connect(proxy.address());
        fixture.closing(client::shutdown);
        Store store =
                new Store(client, new StoreSettings(fixture.namespace, PATIENCE, 0, Duration.ZERO, fixture.clock));
        fixture.closing(store::close);
        WriteLane opened = store.type(TaskType.of("job", String.class))
                .open(Needs.NONE)
                .join()
                .get(0)
                .lane();
        opened.submit(APPEND, items("key", "loads the script", 1)).join();
        new RawPartition(server, fixture.namespace, "job", 0).call("DEL", "appended");
        return opened;
    }

    private static List<Item> items(String key, String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> Item.of(key, prefix + i)).toList();
    }

    private List<String> stored() {
        return new RawPartition(server, fixture.namespace, "job", 0)
                .call("LRANGE", "appended", 0, -1)
                .texts();
    }
}
