package io.duetime.jdbc.contract;

import static io.duetime.jdbc.contract.Cases.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.DuetimeException;
import io.duetime.Task;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.Tap;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A row is applied once, whatever fails, and nothing of it stays behind. */
interface OnceCases extends Cases {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    default void aNodeThatFreezesAfterItsReadRepeatsNothing(boolean markerIsDropped) throws Exception {
        Node frozen = rig().manual();
        Node other = rig().manual();
        List<String> runs = other.handle(ORDERS);
        frozen.commit(ORDERS, task("a"));
        frozen.tap().afterNextPage(sql -> {
            other.runDue();
            assertThat(runs).containsExactly("a");
            if (markerIsDropped) {
                rig().dropMarkers(other);
            }
        });

        frozen.runDue();
        other.runDue();

        assertThat(runs).containsExactly("a");
    }

    @Test
    default void whatAFrozenNodeLearnsAfterItsReadDoesNotLetItRepeatARow() throws Exception {
        Node frozen = rig().promptOnly(rig().duetime().testClock(rig().clock));
        Node other = rig().manual();
        frozen.commit(ORDERS, task("first"));
        frozen.outbox().relay();
        frozen.awaitWaiting(0);
        frozen.commit(ORDERS, task("a"));
        CountDownLatch woke = new CountDownLatch(1);
        frozen.tap().afterNextPage(sql -> {
            other.runDue();
            other.queue(ORDERS).cancel("a");
            other.runDue();
            rig().clock.advance(Duration.ofHours(2));
            // Only the frozen node's tidier is at work now. The answer that drops the markers gives it the latest
            // stamp.
            await().atMost(LONG).until(() -> rig().members("outboxMarkers") == 0);
            woke.countDown();
        });

        frozen.outbox().relay();
        assertThat(woke.await(60, TimeUnit.SECONDS)).isTrue();
        frozen.runDue();

        assertThat(other.queue(ORDERS).find("a")).isEmpty();
    }

    @Test
    default void aDatabaseThatIsAwayForHoursAfterADeliveryRepeatsNothing() throws Exception {
        Node first = rig().manual();
        first.commit(ORDERS, task("a"));
        first.tap().failDeletes();
        assertThatThrownBy(first::runDue).hasMessageContaining("The database is away");
        Duetime worker = rig().closeLater(
                        rig().duetime().testClock(rig().clock).manualRuns().build());
        List<String> runs = new CopyOnWriteArrayList<>();
        worker.worker().handle(ORDERS, (payload, context) -> runs.add(payload)).start();
        worker.runDue(LONG);
        assertThat(runs).containsExactly("a");
        rig().clock.advance(Duration.ofHours(2));

        rig().manual().runDue();
        worker.runDue(LONG);

        assertThat(runs).containsExactly("a");
        assertThat(first.stats().waiting()).isZero();
    }

    @Test
    default void aNewRowWithTheIdOfADeliveredOneIsNotDeletedInItsPlace() throws Exception {
        Node node = rig().manual();
        node.commit(ORDERS, task("delivered"));
        node.tap().afterNextPage(sql -> {
            // As when the database fails over to a replica that never got the first row.
            rig().update("DELETE FROM " + rig().table + " WHERE id > 0");
            rig().clock.advance(Duration.ofSeconds(1));
            node.commit(ORDERS, task("new"));
            rig().update("UPDATE " + rig().table + " SET id = 1 WHERE id > 0");
        });

        node.runDue();

        assertThat(node.queue(ORDERS).find("new")).isPresent();
        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void aMarkerStaysWhileItsRowDoesEvenIfAnotherTableHasNoSuchRow() throws Exception {
        Node stuck = rig().manual();
        stuck.commitAll(ORDERS, List.of(task("a"), task("b")));
        stuck.tap().failDeletes();
        assertThatThrownBy(stuck::runDue).isInstanceOf(DuetimeException.class);
        stuck.queue(ORDERS).cancel("b");
        // Its sweeps find nothing, so it only tidies.
        Node blind = rig().manual();
        blind.tap().after = sql ->
                rig().update("UPDATE " + rig().table + " SET state = ? WHERE id > 0", sql.contains("MAX(id)") ? 1 : 0);
        Node elsewhere = rig().node(
                        rig().duetime().testClock(rig().clock).manualRuns(),
                        rig().pool,
                        new Tap(),
                        outbox -> outbox.table(rig().table + "_b"));
        elsewhere.commit(ORDERS, task("c"));

        for (int round = 0; round < 3; round++) {
            blind.runDue();
            elsewhere.runDue();
            rig().clock.advance(Duration.ofHours(1));
        }

        assertThat(rig().members("outboxMarkers")).isEqualTo(2);
        rig().manual().runDue();
        assertThat(stuck.queue(ORDERS).find("b")).isEmpty();
    }

    @Test
    default void anyNodeDropsTheMarkersThatAnotherLeftAndLaterRowsStillGo() throws Exception {
        Node gone = rig().manual();
        gone.commitAll(
                ORDERS.partitions(2),
                IntStream.range(0, 2500).mapToObj(i -> task("task " + i)).toList());
        gone.runDue();
        gone.close();
        assertThat(rig().members("outboxMarkers")).isEqualTo(2500);

        rig().dropMarkers(rig().manual());

        Node fresh = rig().manual();
        fresh.commit(ORDERS, task("later"));
        fresh.runDue();
        assertThat(fresh.scheduled(ORDERS)).isEqualTo(2501);
    }

    @Test
    default void aLostReplyRepeatsNothing() throws Exception {
        FaultProxy proxy = rig().closeLater(FaultProxy.to(SharedRedis.server().port()));
        Node node = rig().node(rig().duetime(rig().connect(proxy.address())).manualRuns());
        node.commit(ORDERS, task("loads the script"));
        node.runDue();
        node.commit(ORDERS, task("needle").replacing());
        CompletableFuture<Void> dropped =
                proxy.dropNextReply(request -> request.contains("needle"), FaultProxy.Then.CUT);

        node.runDue();

        assertThat(dropped).isDone();
        assertThat(node.scheduled(ORDERS)).isEqualTo(2);
        assertThat(node.stats().waiting()).isZero();
    }

    @Test
    default void nodesThatAllRelayAndSweepApplyEachRowOnceAndInOrder() throws Exception {
        List<Node> nodes = List.of(rig().live(), rig().live(), rig().live());
        List<String> runs = nodes.get(0).handle(HOOKS);
        ExecutorService threads = Executors.newFixedThreadPool(4);
        rig().closeLater(threads::shutdownNow);
        List<Callable<Object>> writers = Stream.of("a", "b", "c", "d")
                .<Callable<Object>>map(group -> () -> {
                    for (int i = 0; i < 50; i++) {
                        Node node = nodes.get(i % 3);
                        node.commit(HOOKS, Task.of(group + i).group(group));
                        if (i % 4 != 0) {
                            node.outbox().relay();
                        }
                    }
                    return group;
                })
                .toList();
        for (Future<Object> writer : threads.invokeAll(writers)) {
            writer.get();
        }

        nodes.get(0).awaitWaiting(0);
        nodes.get(0).runDue();

        assertThat(nodes.get(0).scheduled(HOOKS)).isEqualTo(200);
        for (String group : List.of("a", "b", "c", "d")) {
            assertThat(runs.stream().filter(run -> run.startsWith(group)))
                    .containsExactlyElementsOf(
                            IntStream.range(0, 50).mapToObj(i -> group + i).toList());
        }
    }

    @Test
    default void aRowStaysUntilAReplicaHasItsTask() throws Exception {
        RedisServer master = rig().closeLater(RedisServer.start("--repl-diskless-sync-delay", "0"));
        Node node = rig().node(rig().duetime(rig().connect(master.address()))
                .waitForReplicas(1, Duration.ofMillis(200))
                .manualRuns());
        node.commit(ORDERS, task("a").replacing());
        node.runDue();
        assertThat(node.stats().waiting()).isEqualTo(1);
        assertThat(node.stats().obstacle())
                .hasValueSatisfying(reason -> assertThat(reason).contains("replicas"));
        RedisServer replica = rig().closeLater(RedisServer.start("--replicaof", "127.0.0.1", "" + master.port()));

        await().atMost(LONG).until(() -> {
            node.runDue();
            return node.stats().waiting() == 0;
        });
        master.kill();
        replica.call("REPLICAOF", "NO", "ONE");

        Node afterFailover =
                rig().node(rig().duetime(rig().connect(replica.address())).manualRuns());
        assertThat(afterFailover.queue(ORDERS).find("a")).isPresent();
        assertThat(afterFailover.scheduled(ORDERS)).isEqualTo(1);
    }
}
