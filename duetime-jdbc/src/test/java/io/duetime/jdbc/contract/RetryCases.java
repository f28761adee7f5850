package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.TaskType;
import io.duetime.jdbc.OutboxAdmin;
import io.duetime.jdbc.SetAsideRow;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A row that is set aside holds up no other, and its retry undoes none. */
interface RetryCases extends Cases {
    TaskType<String> WRONG_COUNT = ORDERS.partitions(3);

    private Node nodeWithAScheduleAside() throws Exception {
        Node node = rig().manual();
        node.queue(ORDERS.partitions(2)).schedule(task("creates the type"));
        node.commit(WRONG_COUNT, task("a"));
        node.runDue();
        return node;
    }

    private static void cancel(Node node, TaskType<String> type) throws Exception {
        node.commit(connection -> node.outbox().cancel(connection, node.queue(type), "a"));
    }

    private static List<SetAsideRow> aside(Node node) {
        return node.outbox().admin().setAside(0, 10);
    }

    private static List<Long> idsAside(Node node) {
        return aside(node).stream().map(SetAsideRow::id).toList();
    }

    @Test
    default void aRetryUndoesALaterCancelOnlyIfTheOperatorInsists() throws Exception {
        nodeWithAScheduleAside().close();
        Node node = rig().manual();
        OutboxAdmin admin = node.outbox().admin();
        node.commit(WRONG_COUNT, task("b"));
        cancel(node, ORDERS);
        node.runDue();
        assertThat(aside(node)).map(SetAsideRow::isOvertaken).containsExactly(true, false);

        assertThat(admin.retry(idsAside(node))).isEqualTo(1);
        node.runDue();
        assertThat(node.queue(ORDERS).find("a")).isEmpty();
        assertThat(node.queue(ORDERS).find("b")).isPresent();
        assertThat(node.stats().setAside()).isEqualTo(1);

        assertThat(admin.retryOutOfOrder(idsAside(node))).isEqualTo(1);
        node.runDue();
        assertThat(node.queue(ORDERS).find("a")).isPresent();
    }

    @Test
    default void aLaterRowThatIsStillInTheTableBarsARetryToo() throws Exception {
        Node node = nodeWithAScheduleAside();
        cancel(node, ORDERS);

        assertThat(node.outbox().admin().retry(idsAside(node))).isZero();

        node.runDue();
        assertThat(node.outbox().admin().delete(idsAside(node))).isEqualTo(1);
    }

    @Test
    default void rowsOfOneIdThatAreRetriedTogetherKeepTheirOrder() throws Exception {
        Node node = nodeWithAScheduleAside();
        cancel(node, WRONG_COUNT);
        node.runDue();

        assertThat(node.outbox().admin().retry(idsAside(node))).isEqualTo(2);
        node.runDue();

        assertThat(node.scheduled(ORDERS)).isEqualTo(2);
        assertThat(node.queue(ORDERS).find("a")).isEmpty();
    }

    @Test
    default void aRowWithTheOtherKindOfGroupsIsOvertakenToo() throws Exception {
        Node node = rig().manual();
        node.queue(HOOKS).schedule(task("creates the type").group("g"));
        node.commit(
                TaskType.of(HOOKS.name(), String.class).fairGroups(), task("a").group("g"));
        node.commit(connection -> node.outbox().cancel(connection, node.queue(HOOKS), "g", "a"));

        node.runDue();

        assertThat(aside(node)).map(SetAsideRow::isOvertaken).containsExactly(true);
    }
}
