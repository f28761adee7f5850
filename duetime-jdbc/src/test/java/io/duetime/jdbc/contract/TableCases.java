package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.Tap;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** The table keeps what it is given, and comes to be in either way. */
interface TableCases extends Cases {
    @Test
    default void sixNodesCreateTheTableTogether() throws Exception {
        CyclicBarrier atTheDdl = new CyclicBarrier(6);
        ExecutorService threads = Executors.newFixedThreadPool(6);
        rig().closeLater(threads::shutdownNow);
        Callable<Node> start = () -> {
            Tap tap = new Tap();
            tap.before = sql -> {
                if (sql.contains("CREATE TABLE")) {
                    atTheDdl.await(60, TimeUnit.SECONDS);
                }
            };
            return rig().node(rig().duetime().manualRuns(), rig().pool, tap, outbox -> {});
        };

        Set<String> names = new HashSet<>();
        for (Future<Node> node : threads.invokeAll(Collections.nCopies(6, start))) {
            names.add(node.get().outbox().name());
        }

        assertThat(names).hasSize(1);
    }

    @Test
    default void aMissingTableNamesTheFileThatCreatesIt() throws Exception {
        Duetime duetime = rig().closeLater(rig().duetime().manualRuns().build());
        Outbox.Builder outbox = Outbox.builder(duetime, rig().pool);
        String file = "io/duetime/jdbc/" + rig().url.split(":", -1)[1] + ".sql";
        assertThatThrownBy(outbox::start).hasMessageContainingAll("duetime_outbox", "createTable()", file);

        try (InputStream ddl = Outbox.class.getResourceAsStream("/" + file)) {
            rig().update(new String(ddl.readAllBytes(), UTF_8));
        }

        assertThat(rig().closeLater(outbox.start()).admin().stats().waiting()).isZero();
    }

    @Test
    default void theTableMayLieInAnotherSchema() throws Exception {
        rig().update("CREATE SCHEMA " + rig().namespace);
        Node node = rig().node(
                        rig().duetime().manualRuns(),
                        rig().pool,
                        new Tap(),
                        outbox -> outbox.table(rig().namespace + ".Jobs"));
        node.commit(ORDERS, task("a"));

        node.runDue();

        assertThat(node.scheduled(ORDERS)).isEqualTo(1);
        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void namesThatDifferInCaseOrSpacesStayApart() throws Exception {
        TaskType<String> type = TaskType.of("订单 '📦'", String.class);
        Node node = rig().manual();
        node.commitAll(type, List.of(task("A"), task("a"), task("a "), task("á"), task("'); --\0")));
        node.commit(connection -> node.outbox().cancel(connection, node.queue(type), "a"));
        List<String> runs = node.handle(type);

        node.runDue();

        assertThat(runs).containsExactlyInAnyOrder("A", "a ", "á", "'); --\0");
    }

    @Test
    default void payloadsOfOneMebibyteArriveWholeAndInOrder() throws Exception {
        TaskType<byte[]> type =
                TaskType.of("blob", byte[].class).codec(PayloadCodec.bytes()).orderedGroups();
        Node node = rig().manual();
        List<byte[]> sent = new ArrayList<>();
        Random random = new Random(1);
        node.commit(connection -> {
            for (int i = 0; i < 18; i++) {
                sent.add(new byte[i % 2 == 0 ? 1 << 20 : 10]);
                random.nextBytes(sent.get(i));
                node.outbox()
                        .schedule(
                                connection,
                                node.queue(type),
                                Task.of(sent.get(i)).group("g"));
            }
        });
        List<Integer> received = new CopyOnWriteArrayList<>();
        node.duetime()
                .worker()
                .handle(type, (payload, context) -> received.add(Arrays.hashCode(payload)))
                .start();

        node.runDue();

        assertThat(received).isEqualTo(sent.stream().map(Arrays::hashCode).toList());
    }

    @Test
    default void aTypeStaysAsTheFirstReleaseStoresIt() throws Exception {
        Node node = rig().manual();
        node.commit(ORDERS, task("a"));

        node.runDue();

        RedisServer redis = SharedRedis.server();
        String meta = redis.call("KEYS", "duetime:" + rig().namespace + ":close-order:*:meta")
                .texts()
                .get(0);
        assertThat(redis.call("HGET", meta, "layout").text()).isEqualTo("1 1 1");
        assertThat(redis.call("HGET", meta, "marks").isNil()).isTrue();
    }

    /** Rows of a released version must open in every later one, so this one is written out by hand. */
    @Test
    default void aRowOfVersionOneIsApplied() throws Exception {
        Node node = rig().manual();
        String change = "01" + "73" + "02" + "0000000000000007" + "0000000003938700" + "ffffffffffffffff" + "0002"
                + "000170" + "000161";
        String body = "01" + "50" + "0000000000000009" + "0000" + "22686922";
        rig().update(
                        "INSERT INTO " + rig().table + " (namespace, task_type, route, called_at, state, content)"
                                + " VALUES (?, 'close-order', 1, ?, 0, ?)",
                        rig().namespace,
                        rig().clock.millis() * 1000,
                        HexFormat.of().parseHex(change + body));

        node.runDue();

        TaskInfo stored = node.find(ORDERS.partitions(2), "a");
        assertThat(stored.dueAt()).isEqualTo(rig().clock.instant().plusSeconds(60));
        assertThat(stored.priority()).isEqualTo(5);
        assertThat(stored.payload()).asString(UTF_8).isEqualTo("\"hi\"");
    }
}
