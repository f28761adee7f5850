package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.jdbc.OutboxAdmin;
import io.duetime.jdbc.SetAsideRow;
import io.duetime.testsupport.AwayTypes;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Rows that cannot go are kept and counted, and hold up no others. */
interface ObstacleCases extends Cases {
    int MORE_THAN_A_PAGE = 1050;

    private static List<Task<String>> manyTasks() {
        return IntStream.range(0, MORE_THAN_A_PAGE).mapToObj(i -> task("" + i)).toList();
    }

    @Test
    default void rowsWithAWrongPartitionCountAreSetAsideAndCanBeRetriedOrDeleted() throws Exception {
        Node node = rig().manual();
        OutboxAdmin admin = node.outbox().admin();
        node.queue(ORDERS.partitions(2)).schedule(task("creates the type"));
        node.commitAll(ORDERS.partitions(3), manyTasks());
        node.commit(ORDERS, task("behind"));

        node.runDue();

        assertThat(node.queue(ORDERS).find("behind")).isPresent();
        assertThat(node.stats().waiting()).isZero();
        assertThat(node.stats().setAside()).isEqualTo(MORE_THAN_A_PAGE);
        List<SetAsideRow> page = admin.setAside(0, 1000);
        SetAsideRow first = page.get(0);
        assertThat(first.type()).isEqualTo("close-order");
        assertThat(first.change()).isEqualTo("schedule \"0\"");
        assertThat(first.calledAt()).isEqualTo(rig().clock.instant());
        assertThat(first.reason()).contains("stored with 2 partitions");
        assertThat(admin.setAside(page.get(999).id(), 1000)).hasSize(50);

        assertThat(admin.retry(List.of(first.id()))).isEqualTo(1);
        assertThat(admin.delete(page.stream().map(SetAsideRow::id).toList())).isEqualTo(999);
        node.runDue();

        assertThat(node.queue(ORDERS).find("0")).isPresent();
        assertThat(node.scheduled(ORDERS)).isEqualTo(3);
        assertThat(node.stats().setAside()).isEqualTo(50);
    }

    @Test
    default void aRowWithTheOtherKindOfGroupsIsSetAsideAndARetryTakesTheStoredKind() throws Exception {
        Node node = rig().manual();
        node.commit(HOOKS, task("ordered").group("g"));
        node.commit(
                TaskType.of(HOOKS.name(), String.class).fairGroups(),
                task("fair").group("g"));
        node.runDue();
        SetAsideRow row = node.outbox().admin().setAside(0, 10).get(0);
        assertThat(row.toString()).contains("schedule \"fair\" in group \"g\"", "stored with ordered groups");

        node.outbox().admin().retry(List.of(row.id()));
        List<String> runs = node.handle(HOOKS);
        node.runDue();

        assertThat(runs).containsExactly("ordered", "fair");
    }

    @Test
    default void aDamagedRowIsSetAside() throws Exception {
        Node node = rig().manual();
        node.commit(ORDERS, task("a"));
        rig().update("UPDATE " + rig().table + " SET content = ?", (Object) new byte[] {1, 's', 0});
        node.commit(ORDERS, task("a"));

        node.runDue();

        assertThat(node.outbox().admin().setAside(0, 10))
                .singleElement()
                .satisfies(row -> assertThat(row.reason()).contains("damaged"));
        assertThat(node.queue(ORDERS).find("a")).isPresent();
    }

    @Test
    default void rowsOfALaterReleaseWaitForItWithTheLaterRowsOfTheirIds() throws Exception {
        Node writer = rig().manual();
        writer.commitAll(ORDERS, manyTasks());
        rig().update("UPDATE " + rig().table + " SET content = ?", (Object) new byte[] {2});
        writer.commit(connection -> writer.outbox().cancel(connection, writer.queue(ORDERS), "7"));
        writer.commit(ORDERS, task("behind"));

        Node sweeper = rig().live();
        sweeper.awaitWaiting(MORE_THAN_A_PAGE + 1);
        sweeper.runDue();

        assertThat(writer.queue(ORDERS).find("behind")).isPresent();
        assertThat(sweeper.stats().waiting()).isEqualTo(MORE_THAN_A_PAGE + 1);
        assertThat(sweeper.stats().setAside()).isZero();
        assertThat(sweeper.stats().obstacle().orElseThrow()).contains("later release");
    }

    @Test
    default void rowsOfADeadMasterAndOfAnotherNamespaceHoldUpNoOthers() throws Exception {
        Node writer = rig().manual();
        Node foreign = rig().node(rig().duetime()
                .namespace(rig().namespace.toUpperCase(Locale.ROOT))
                .manualRuns());
        TaskType<String> away = TaskType.of("away-orders", String.class);
        writer.commitAll(away, manyTasks());
        foreign.commitAll(ORDERS, manyTasks());
        writer.commit(ORDERS, task("behind"));

        // This client's calls about that type hang for longer than the test may take.
        Node sweeper = rig().node(rig().duetime(AwayTypes.client(SharedRedis.redisson(), Integer.MAX_VALUE))
                .callTimeout(Duration.ofMinutes(10)));
        sweeper.awaitWaiting(MORE_THAN_A_PAGE);

        assertThat(writer.scheduled(ORDERS)).isEqualTo(1);
        assertThat(foreign.stats().waiting()).isEqualTo(MORE_THAN_A_PAGE);
        writer.runDue();
        assertThat(writer.scheduled(away)).isEqualTo(MORE_THAN_A_PAGE);
    }

    @Test
    default void transactionsCommitWhileRedisIsAwayAndTheirRowsGoInOrderOnceItIsBack() throws Exception {
        FaultProxy proxy = rig().closeLater(FaultProxy.to(SharedRedis.server().port()));
        Node node = rig().node(rig().duetime(rig().connect(proxy.address())).callTimeout(Duration.ofSeconds(1)));
        proxy.cut();
        node.commit(ORDERS, task("cancelled"));
        node.commitAll(ORDERS, manyTasks());
        node.outbox().relay();
        await().atMost(LONG).until(() -> node.stats().obstacle().isPresent());
        node.commit(connection -> node.outbox().cancel(connection, node.queue(ORDERS), "cancelled"));
        node.outbox().relay();
        assertThat(node.stats().waiting()).isEqualTo(MORE_THAN_A_PAGE + 2);

        proxy.restore();
        node.awaitWaiting(0);

        Node reader = rig().manual();
        assertThat(reader.scheduled(ORDERS)).isEqualTo(MORE_THAN_A_PAGE + 1);
        assertThat(reader.queue(ORDERS).find("cancelled")).isEmpty();
    }

    @Test
    default void aFullRedisTakesCancelsAndLeavesNewTasksWaiting() throws Exception {
        RedisServer redis = rig().closeLater(RedisServer.start());
        Node node = rig().node(rig().duetime(rig().connect(redis.address())).manualRuns());
        node.queue(ORDERS).schedule(task("old"));
        redis.call("CONFIG", "SET", "maxmemory", "1");
        node.commit(connection -> node.outbox().cancel(connection, node.queue(ORDERS), "old"));
        node.runDue();
        node.commit(ORDERS, task("new"));
        node.runDue();
        assertThat(node.queue(ORDERS).find("old")).isEmpty();
        assertThat(node.stats().waiting()).isEqualTo(1);

        redis.call("CONFIG", "SET", "maxmemory", "0");
        node.runDue();

        assertThat(node.queue(ORDERS).find("new")).isPresent();
    }

    @Test
    default void rowsWaitWhileTheFirstReleaseBlocksTheRaiseOfTheirType() throws Exception {
        Node node = rig().manual();
        node.queue(TaskType.of(HOOKS.name(), String.class)).schedule(task("creates the type"));
        String callers = SharedRedis.server().call("KEYS", "duetime:" + rig().namespace + ":*:meta").texts().stream()
                .filter(key -> key.contains(HOOKS.name()))
                .findFirst()
                .orElseThrow()
                .replace(":meta", ":callers");
        SharedRedis.server().call("ZADD", callers, rig().clock.millis() * 1000, "@old");
        node.commit(HOOKS, task("a").group("g"));
        node.commit(ORDERS, task("behind"));

        node.runDue();
        assertThat(node.stats().waiting()).isEqualTo(1);
        assertThat(node.queue(ORDERS).find("behind")).isPresent();

        node.duetime().admin().upgrade(HOOKS.name());
        node.runDue();
        assertThat(node.stats().waiting()).isZero();
        assertThat(node.scheduled(HOOKS)).isEqualTo(2);
    }

    @Test
    default void aRowThatWasNotYetDeletedReturnsAfterRedisIsFlushed() throws Exception {
        RedisServer redis = rig().closeLater(RedisServer.start());
        Node node = rig().node(rig().duetime(rig().connect(redis.address())).manualRuns());
        node.commit(ORDERS, task("a"));
        node.tap().failDeletes();
        assertThatThrownBy(node::runDue).hasMessageContaining("The database is away");
        node.tap().before = sql -> {};

        redis.call("FLUSHALL");
        node.runDue();

        assertThat(node.queue(ORDERS).find("a")).isPresent();
        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void theRelayGoesOnAfterTheDatabaseWasAway() throws Exception {
        Node node = rig().live();
        node.tap().before = sql -> {
            throw new SQLException("The database is away");
        };
        node.commit(ORDERS, task("a"));
        node.outbox().relay();
        await().atMost(LONG).until(() -> node.stats().obstacle().isPresent());

        node.tap().before = sql -> {};
        node.awaitWaiting(0);

        assertThat(node.scheduled(ORDERS)).isEqualTo(1);
    }
}
