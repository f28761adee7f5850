package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskInterceptor;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.Tap;
import java.sql.Connection;
import java.sql.Savepoint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** A change happens if, and only if, its transaction commits, and says all that a direct call can. */
interface TransactionCases extends Cases {
    @Test
    default void onlyWhatCommitsIsScheduled() throws Exception {
        Node node = rig().manual();
        List<String> runs = node.handle(ORDERS);
        try (Connection connection = node.begin()) {
            node.outbox().schedule(connection, node.queue(ORDERS), task("rolled back"));
            connection.rollback();
            node.outbox().schedule(connection, node.queue(ORDERS), task("kept"));
            Savepoint savepoint = connection.setSavepoint();
            node.outbox().schedule(connection, node.queue(ORDERS), task("after the savepoint"));
            node.outbox().cancel(connection, node.queue(ORDERS), "kept");
            connection.rollback(savepoint);
            node.runDue();
            assertThat(runs).isEmpty();
            connection.commit();
        }

        node.runDue();

        assertThat(runs).containsExactly("kept");
        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void aPoolThatReadsUncommittedRowsRelaysNone() throws Exception {
        DataSource dirty = rig().closeLater(
                        Rig.poolOf(rig().url, pool -> pool.setTransactionIsolation("TRANSACTION_READ_UNCOMMITTED")));
        Node node = rig().node(rig().duetime().manualRuns(), dirty, new Tap(), outbox -> {});
        try (Connection open = node.begin()) {
            node.outbox().schedule(open, node.queue(ORDERS), task("never"));
            node.runDue();
            open.rollback();
        }

        assertThat(node.queue(ORDERS).find("never")).isEmpty();
    }

    @Test
    default void anOpenTransactionHoldsUpNoRowAndItsOwnIsFoundLater() throws Exception {
        Node node = rig().manual();
        try (Connection slow = node.begin()) {
            node.outbox().schedule(slow, node.queue(ORDERS), task("slow"));
            node.commitAll(
                    ORDERS,
                    IntStream.range(0, 20).mapToObj(i -> task("quick " + i)).toList());
            node.runDue();
            assertThat(node.scheduled(ORDERS)).isEqualTo(20);
            assertThat(node.stats().waiting()).isZero();
            slow.commit();
        }

        node.runDue();

        assertThat(node.queue(ORDERS).find("slow")).isPresent();
    }

    @Test
    default void relayingNeedsNoSweep() throws Exception {
        Node node = rig().promptOnly(rig().duetime());
        node.commit(ORDERS, task("committed"));
        node.outbox().relay();
        try (Connection autoCommit = rig().pool.getConnection()) {
            node.outbox().schedule(autoCommit, node.queue(ORDERS), task("outside a transaction"));
        }

        node.awaitWaiting(0);

        assertThat(node.scheduled(ORDERS)).isEqualTo(2);
    }

    @Test
    default void aPoolOfOneConnectionWithoutAutoCommitIsEnough() throws Exception {
        DataSource one = rig().closeLater(Rig.poolOf(rig().url, pool -> {
            pool.setAutoCommit(false);
            pool.setMaximumPoolSize(1);
        }));
        Node node = rig().node(rig().duetime(), one, new Tap(), outbox -> {});
        try (Connection connection = one.getConnection()) {
            node.outbox().schedule(connection, node.queue(ORDERS), task("a"));
            connection.commit();
            node.outbox().relay();
        }

        rig().manual().awaitWaiting(0);

        assertThat(node.scheduled(ORDERS)).isEqualTo(1);
    }

    @Test
    default void takesAllThatATaskCanSay() throws Exception {
        TaskType<String> type = TaskType.of("sms", String.class).fairGroups().partitions(3);
        Instant now = rig().clock.instant();
        Node node = rig().node(rig().duetime()
                .testClock(rig().clock)
                .manualRuns()
                .interceptor(new TaskInterceptor() {
                    @Override
                    public <T> Task<T> beforeSchedule(String name, Task<T> task) {
                        return task.header("trace", "abc");
                    }
                }));
        node.commit(
                type,
                task("code")
                        .group("商户~7")
                        .priority(9)
                        .header("tenant", "x")
                        .at(now.plusSeconds(5))
                        .expiresAt(now.plusSeconds(60)));

        rig().manual().runDue();

        TaskInfo stored = node.queue(type).group("商户~7").find("code").orElseThrow();
        assertThat(stored.priority()).isEqualTo(9);
        assertThat(stored.headers()).isEqualTo(Map.of("tenant", "x", "trace", "abc"));
        assertThat(stored.dueAt()).isEqualTo(now.plusSeconds(5));
        assertThat(stored.expiresAt()).contains(now.plusSeconds(60));
        assertThat(node.duetime().admin().stats("sms").partitions()).isEqualTo(3);
    }

    @Test
    default void movesAndCancelsInGroupsAndOutside() throws Exception {
        Node node = rig().manual();
        Outbox outbox = node.outbox();
        Instant now = rig().clock.instant();
        List<String> generated = new ArrayList<>();
        node.commit(connection -> {
            generated.add(outbox.schedule(connection, node.queue(ORDERS), Task.of("no id")));
            outbox.scheduleAll(connection, node.queue(ORDERS), List.of(task("at"), task("after")));
            outbox.reschedule(connection, node.queue(ORDERS), "at", now.plusSeconds(1));
            outbox.reschedule(connection, node.queue(ORDERS), "after", Duration.ofSeconds(2));
            for (String id : List.of("at", "after", "cancelled")) {
                outbox.schedule(connection, node.queue(HOOKS), task(id).group("g"));
            }
            outbox.reschedule(connection, node.queue(HOOKS), "g", "at", now.plusSeconds(3));
            outbox.reschedule(connection, node.queue(HOOKS), "g", "after", Duration.ofSeconds(4));
            outbox.cancel(connection, node.queue(HOOKS), "g", "cancelled");
        });

        node.runDue();

        TaskGroup<String> group = node.queue(HOOKS).group("g");
        assertThat(node.queue(ORDERS).find(generated.get(0))).isPresent();
        assertThat(node.find(ORDERS, "at").dueAt()).isEqualTo(now.plusSeconds(1));
        assertThat(node.find(ORDERS, "after").dueAt()).isEqualTo(now.plusSeconds(2));
        assertThat(group.find("at").orElseThrow().dueAt()).isEqualTo(now.plusSeconds(3));
        assertThat(group.find("after").orElseThrow().dueAt()).isEqualTo(now.plusSeconds(4));
        assertThat(group.find("cancelled")).isEmpty();
    }

    @Test
    default void badInputThrowsAtTheCallAndWritesNothing() throws Exception {
        Node node = rig().manual();
        Outbox outbox = node.outbox();
        TaskQueue<String> orders = node.queue(ORDERS);
        TaskQueue<String> foreign =
                rig().closeLater(rig().duetime().namespace("other").build()).queue(ORDERS);
        node.commit(connection -> {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> outbox.scheduleAll(
                            connection, orders, List.of(task("good"), Task.of("x".repeat(1 << 20)))));
            assertThatIllegalArgumentException()
                    .isThrownBy(
                            () -> outbox.schedule(connection, orders, task("a").group("g")))
                    .withMessageContaining("has no groups");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> outbox.cancel(connection, orders, "g", "a"))
                    .withMessageContaining("has no groups");
            assertThatIllegalArgumentException().isThrownBy(() -> outbox.cancel(connection, orders, " "));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> outbox.reschedule(connection, orders, "a", Duration.ofDays(99_999)));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> outbox.schedule(connection, foreign, task("a")))
                    .withMessageContaining("namespace");
            assertThatIllegalStateException()
                    .isThrownBy(() -> outbox.schedule(orders, task("a")))
                    .withMessageContaining("Pass its Connection");
        });

        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void runDueIncludesTheRowsThatHandlersWrite() throws Exception {
        Node node = rig().manual();
        List<String> runs = node.handle(HOOKS);
        node.duetime()
                .worker()
                .handle(ORDERS, (payload, context) -> node.commit(HOOKS, task("follows " + payload)))
                .start();
        node.commit(ORDERS, task("a"));

        node.runDue();

        assertThat(runs).containsExactly("follows a");
    }
}
