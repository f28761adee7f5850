package io.duetime.faults.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.RelayStats;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import io.duetime.testsupport.ClusterTopology;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/**
 * With {@code waitForReplicas}, a master dies while it is ahead of its replica by one step of a batch or a follow-up.
 * Nothing may have been built on that step: what follows comes once, and only after the step was made again.
 */
class FlowFailoverTest {

    /** The three parties have a master each, so the two that survive remember what the third forgets. */
    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class OnCluster extends Cases {
        @Override
        Topology start() {
            return Topology.cluster();
        }

        @Override
        RedisServer masterOf(String partOfKey) {
            ClusterTopology cluster = (ClusterTopology) topology;
            return cluster.masterOf(cluster.slotOf(keyWith(partOfKey)));
        }

        @Override
        void separate(List<String> partsOfKeys) {
            ClusterTopology cluster = (ClusterTopology) topology;
            List<RedisServer> masters = cluster.masters();
            for (int i = 0; i < partsOfKeys.size(); i++) {
                if (!masterOf(partsOfKeys.get(i)).equals(masters.get(i))) {
                    cluster.moveSlot(cluster.slotOf(keyWith(partsOfKeys.get(i))), masters.get(i));
                }
            }
        }

        @Test
        void theBatchRecordsMasterForgetsThatTheBatchHasEnded() {
            submitBatch();
            failOver(
                    RECORDS,
                    () -> duetime.batches().list(null, 1).items().get(0).state().hasEnded());
            assertThenComesOnceAndLast();
        }

        @Test
        void theFinalStepsMasterDiesWhileTheReviewWaitsForItsReplica() {
            submitBatch();
            failOver(TARGET, () -> total(SOURCE, Total.COMPLETED) > 0);
            assertThenComesOnceAndLast();
        }

        @Test
        void theFollowUpsTargetForgetsADelivery() {
            scheduleWithFollowUps();
            failOver(TARGET, () -> total(TARGET, Total.SCHEDULED) > 0);
            workOnTarget();
            assertTheCountedRunIsFollowedOnce();
        }
    }

    @Nested
    @Tag("long")
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class OnSentinel extends Cases {
        @Override
        Topology start() {
            return Topology.sentinel();
        }

        @Override
        RedisServer masterOf(String partOfKey) {
            return topology.masters().get(0);
        }

        @Override
        void separate(List<String> partsOfKeys) {}

        /** The promotion has saved the wrong password that cut the replica off, and a restart would read it. */
        @AfterEach
        void saveTheMendedSettings() {
            masterOf(SOURCE).call("CONFIG", "REWRITE");
        }
    }

    abstract static class Cases {
        static final String SOURCE = "source";
        static final String TARGET = "target";
        static final String RECORDS = "+registry";

        private static final Task<String> TASK = Task.of("text").id("only").after(Duration.ofDays(1));

        @RegisterExtension
        final Rig rig = new Rig();

        Topology topology;
        Duetime duetime;

        private RedissonClient client;
        private Queue<String> log;
        private Handler<String> sourceHandler;

        abstract Topology start();

        abstract RedisServer masterOf(String partOfKey);

        abstract void separate(List<String> partsOfKeys);

        @BeforeAll
        void startServers() {
            topology = start();
        }

        @AfterAll
        void stopServers() {
            topology.close();
        }

        @BeforeEach
        void placeTheParties() {
            log = new ConcurrentLinkedQueue<>();
            client = rig.client(topology.newClient());
            duetime = rig.duetime(client, Cases::confirming);
            duetime.admin().create(type(SOURCE));
            duetime.admin().create(type(TARGET));
            Rig.until(() -> duetime.admin().types().size() == 2);
            separate(List.of(SOURCE, TARGET, RECORDS));
        }

        @Test
        void theMembersMasterForgetsItsCompletion() {
            submitBatch();
            failOver(SOURCE, () -> {
                boolean hasCompleted = total(SOURCE, Total.COMPLETED) > 0;
                // This reviews the batch, and must not end it on a count that no replica has.
                assertThat(duetime.batches().find("b").orElseThrow().state()).isEqualTo(BatchState.RUNNING);
                return hasCompleted;
            });
            assertThenComesOnceAndLast();
        }

        @Test
        void theFollowUpsSourceForgetsTheCompletion() {
            scheduleWithFollowUps();
            workOnTarget();
            failOver(SOURCE, () -> total(SOURCE, Total.COMPLETED) > 0);
            assertTheCountedRunIsFollowedOnce();
        }

        void submitBatch() {
            duetime.batch("b")
                    .add(type(SOURCE), TASK)
                    .then(type(TARGET), Task.of("then"))
                    .orElse(type(TARGET), Task.of("orElse"))
                    .submit();
            workOnTarget();
            sourceHandler = (text, context) -> log.add(SOURCE);
        }

        void scheduleWithFollowUps() {
            duetime.queue(type(SOURCE)).schedule(TASK);
            sourceHandler = (text, context) -> {
                String run = context.id() + " with token " + context.fencingToken() + " at " + System.nanoTime();
                context.result(run);
                context.followWith(type(TARGET), Task.of(run));
            };
        }

        void workOnTarget() {
            duetime.worker()
                    .handle(type(TARGET), (text, context) -> log.add(text))
                    .start();
        }

        /**
         * Runs the task, cuts this party's replica off as the run ends, and kills the master once it has made the step.
         * The worker takes no idle turns, since one that no replica confirms would hold back the run's report.
         */
        void failOver(String party, Callable<Boolean> hasMadeTheStep) {
            RedisServer master = masterOf(party);
            RedisServer replica = topology.replicaOf(master);
            Duetime manual = rig.duetime(client, builder -> confirming(builder).manualRuns());
            AtomicBoolean isCutOff = new AtomicBoolean();
            manual.worker()
                    .handle(type(SOURCE), (text, context) -> {
                        sourceHandler.handle(text, context);
                        if (!isCutOff.getAndSet(true)) {
                            Rig.cutOff(replica, master);
                        }
                    })
                    .start();
            manual.runDue(Rig.PATIENCE);
            duetime.queue(type(SOURCE)).reschedule(TASK.id().orElseThrow(), Duration.ZERO);
            var unused = CompletableFuture.runAsync(() -> manual.runDue(Rig.PATIENCE));
            try {
                Rig.until(hasMadeTheStep);
                assertThat(replica.call("INFO", "replication").field("master_link_status"))
                        .contains("down");
                topology.killMaster(master);
            } finally {
                replica.call("CONFIG", "SET", "masterauth", "");
            }
            topology.restart(master);
            duetime.worker().handle(type(SOURCE), sourceHandler).start();
        }

        void assertThenComesOnceAndLast() {
            Rig.until(() -> duetime.batches().listUnfinished(null, 1).items().isEmpty());
            awaitDrained();
            assertThat(log).endsWith("then").containsOnlyOnce("then").doesNotContain("orElse");
            assertThat(total(TARGET, Total.SCHEDULED)).isOne();
            assertThat(duetime.batches().find("b").orElseThrow())
                    .extracting(BatchInfo::state, BatchInfo::total, BatchInfo::completed)
                    .containsExactly(BatchState.COMPLETED, 1L, 1L);
        }

        void assertTheCountedRunIsFollowedOnce() {
            awaitDrained();
            String countedRun = duetime.queue(type(SOURCE))
                    .result(TASK.id().orElseThrow(), String.class)
                    .orElseThrow();
            assertThat(log).containsExactly(countedRun);
        }

        long total(String type, Total total) {
            return duetime.admin().stats(type).total(total);
        }

        String keyWith(String part) {
            return topology.masters().stream()
                    .flatMap(master ->
                            master.call("KEYS", "duetime:" + rig.namespace() + ":" + part + ":*").texts().stream())
                    .findFirst()
                    .orElseThrow();
        }

        private static Duetime.Builder confirming(Duetime.Builder builder) {
            return builder.waitForReplicas(1, Duration.ofSeconds(2));
        }

        private void awaitDrained() {
            for (String type : List.of(SOURCE, TARGET)) {
                Rig.until(() -> {
                    TypeStats stats = duetime.admin().stats(type);
                    long messages = stats.relay().map(RelayStats::waiting).orElse(0L);
                    return stats.waiting() + stats.running() + messages == 0;
                });
            }
        }

        private static TaskType<String> type(String name) {
            return TaskType.of(name, String.class).keepHistory(Duration.ofDays(1));
        }
    }
}
