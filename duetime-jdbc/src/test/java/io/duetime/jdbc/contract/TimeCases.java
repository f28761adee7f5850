package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.Admin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A delay counts from the call. The database runs in another time zone than this JVM. */
interface TimeCases extends Cases {
    @Test
    default void aRowThatIsSweptLateIsDueThirtyMinutesAfterItsCall() throws Exception {
        Node node = rig().node(rig().duetime().manualRuns());
        Instant beforeCall = node.duetime().admin().now();
        node.commit(ORDERS, task("a").after(Duration.ofMinutes(30)));
        rig().update("UPDATE " + rig().table + " SET called_at = called_at - ?", 20 * 60_000_000L);
        assertThat(node.stats().oldestAge()).isBetween(Duration.ofMinutes(20), Duration.ofMinutes(21));

        node.runDue();

        Instant afterSweep = node.duetime().admin().now();
        assertThat(node.find(ORDERS, "a").dueAt())
                .isBetween(beforeCall.plus(Duration.ofMinutes(10)), afterSweep.plus(Duration.ofMinutes(10)));
    }

    @Test
    default void aDelayBeginsAtItsCallAndNotWithItsTransaction() throws Exception {
        Node node = rig().node(rig().duetime().manualRuns());
        Admin admin = node.duetime().admin();
        List<Instant> beforeCall = new ArrayList<>();
        node.commit(connection -> {
            node.outbox().schedule(connection, node.queue(ORDERS), task("first"));
            Instant later = admin.now().plusMillis(500);
            await().atMost(LONG).until(() -> admin.now().isAfter(later));
            beforeCall.add(admin.now());
            node.outbox().schedule(connection, node.queue(ORDERS), task("a").after(Duration.ofHours(1)));
        });

        node.runDue();

        assertThat(node.find(ORDERS, "a").dueAt()).isAfter(beforeCall.get(0).plus(Duration.ofHours(1)));
    }

    @Test
    default void theTestClockCountsInPlaceOfTheDatabases() throws Exception {
        Node node = rig().manual();
        Instant call = rig().clock.instant();
        node.commit(ORDERS, task("ahead").after(Duration.ofMinutes(30)));
        node.commit(ORDERS, task("overdue").after(Duration.ofMinutes(5)));
        node.commit(ORDERS, task("debounced").debounce(Duration.ofMinutes(25), Duration.ofMinutes(28)));
        rig().clock.advance(Duration.ofMinutes(10));
        node.commit(ORDERS, task("debounced").debounce(Duration.ofMinutes(25), Duration.ofMinutes(28)));
        rig().clock.advance(Duration.ofMinutes(10));

        node.runDue();

        assertThat(node.find(ORDERS, "ahead").dueAt()).isEqualTo(call.plus(Duration.ofMinutes(30)));
        assertThat(node.find(ORDERS, "overdue").dueAt()).isEqualTo(call.plus(Duration.ofMinutes(5)));
        assertThat(node.find(ORDERS, "debounced").dueAt()).isEqualTo(call.plus(Duration.ofMinutes(28)));
    }

    @Test
    default void aTimeIn2040IsExact() throws Exception {
        Node node = rig().node(rig().duetime().manualRuns());
        Instant time = Instant.parse("2040-02-29T23:59:59.123456Z");
        node.commit(ORDERS, task("a").at(time));

        node.runDue();

        assertThat(node.find(ORDERS, "a").dueAt()).isEqualTo(time);
    }
}
