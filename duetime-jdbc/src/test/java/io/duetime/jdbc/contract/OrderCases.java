package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskEvent.Kind;
import io.duetime.TaskType;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Changes to one id, and to one ordered group, keep the order of their transactions. */
interface OrderCases extends Cases {
    @Test
    default void aChangeThatIsRelayedAtOnceTakesTheEarlierOnesOfADeadNodeAlong() throws Exception {
        Node alive = rig().promptOnly(rig().duetime());
        Node dead = rig().manual();
        dead.commit(ORDERS, task("cancelled"));
        dead.commit(ORDERS, Task.of("older").id("replaced").replacing());
        dead.commit(HOOKS, Task.of("first").group("g"));
        dead.commit(ORDERS, task("of no concern"));
        dead.close();

        alive.commit(connection -> {
            alive.outbox().cancel(connection, alive.queue(ORDERS), "cancelled");
            alive.outbox()
                    .schedule(
                            connection,
                            alive.queue(ORDERS),
                            Task.of("newer").id("replaced").replacing());
            alive.outbox()
                    .schedule(connection, alive.queue(HOOKS), Task.of("second").group("g"));
        });
        alive.outbox().relay();
        alive.awaitWaiting(1);

        List<String> orders = alive.handle(ORDERS);
        List<String> hooks = alive.handle(HOOKS);
        alive.runDue();
        assertThat(orders).containsExactlyInAnyOrder("newer", "of no concern");
        assertThat(hooks).containsExactly("first", "second");
    }

    @Test
    default void anIdsHistoryHasItsChangesInTheOrderOfTheirTransactions() throws Exception {
        TaskType<String> type = TaskType.of("refund", String.class).keepHistory(Duration.ofDays(1));
        Node node = rig().manual();
        node.commit(type, task("a").after(Duration.ofHours(1)));
        node.commit(connection -> node.outbox().cancel(connection, node.queue(type), "a"));
        node.commit(type, task("a"));
        assertThat(node.queue(type).history("a").events()).isEmpty();

        node.handle(type);
        node.runDue();

        assertThat(node.queue(type).history("a").events())
                .map(TaskEvent::kind)
                .containsExactly(Kind.SCHEDULED, Kind.CANCELLED, Kind.SCHEDULED, Kind.COMPLETED);
    }

    @Test
    default void aRowThatCommitsBehindALongSweepIsNotOvertaken() throws Exception {
        Node node = rig().manual();
        try (Connection slow = node.begin()) {
            node.outbox().schedule(slow, node.queue(ORDERS), task("order-42"));
            node.commitAll(
                    ORDERS, IntStream.range(0, 1100).mapToObj(i -> task("" + i)).toList());
            node.tap().afterNextPage(sql -> {
                slow.commit();
                node.commit(connection -> node.outbox().cancel(connection, node.queue(ORDERS), "order-42"));
            });
            node.runDue();
        }

        assertThat(node.scheduled(ORDERS)).isEqualTo(1101);
        assertThat(node.queue(ORDERS).find("order-42")).isEmpty();
    }

    @Test
    default void delayedTasksOfAGroupKeepTheirOrderThoughTheFirstTravelsLonger() throws Exception {
        Node node = rig().manual();
        List<String> runs = node.handle(HOOKS);
        Instant start = rig().clock.instant();
        node.commit(HOOKS, Task.of("first").group("g").after(Duration.ofMinutes(1)));
        node.tap().afterNextPage(sql -> {
            rig().clock.advance(Duration.ofMillis(1));
            node.commit(HOOKS, Task.of("second").group("g").after(Duration.ofMinutes(1)));
            rig().clock.advance(Duration.ofSeconds(1));
        });
        node.runDue();

        rig().clock.set(start.plusSeconds(67));
        node.runDue();

        assertThat(runs).containsExactly("first", "second");
        assertThat(rig().members("outboxLines")).isZero();
    }

    @Test
    default void theyKeepItIfTheFirstArrivesLateAndTheClockThenStepsBack() throws Exception {
        Node node = rig().manual();
        Instant start = rig().clock.instant();
        node.commit(HOOKS, Task.of("first").group("g").after(Duration.ofSeconds(1)));
        rig().clock.set(start.plusSeconds(10));
        node.runDue();
        rig().clock.set(start.plusSeconds(7));
        node.commit(HOOKS, Task.of("second").group("g").after(Duration.ofSeconds(1)));
        node.runDue();

        List<String> runs = node.handle(HOOKS);
        rig().clock.set(start.plusSeconds(11));
        node.runDue();

        assertThat(runs).containsExactly("first", "second");
    }
}
