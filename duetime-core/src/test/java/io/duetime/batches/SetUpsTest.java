package io.duetime.batches;

import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.STEP;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static io.duetime.fixture.Fixture.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.UpgradeBlockedException;
import io.duetime.fixture.Fixture;
import io.duetime.internal.support.Micros;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.redisson.api.RedissonClient;

/** Batches on a Cluster, under the least ACL, beside release 0.1.0 and while a master does not answer. */
class SetUpsTest {
    private static final TaskType<String> CHILD =
            TaskType.of("child", String.class).partitions(3);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @Test
    void aMemberAddsMembersOnOtherMastersWithReplicasConfirming() {
        RedissonClient client = fixture.closing(Topology.cluster()).newClient();
        Rig rig = new Rig(fixture, fixture.on(client, builder -> builder.waitForReplicas(1, PATIENCE)));
        rig.handleSteps().handle(CHILD, (child, context) -> {}).handleMembers((member, context) -> {
            context.addToBatch(CHILD, numbered(10));
            if (context.attempt() == 1) {
                throw TaskSignal.retryAfter(Duration.ZERO);
            }
        });

        rig.batch().add(MEMBER, named("parent")).submit();

        await().atMost(PATIENCE).until(() -> !rig.steps.isEmpty());
        assertThat(rig.members).hasSize(11).doesNotHaveDuplicates();
        rig.assertCounts(BatchState.COMPLETED, 11, 0, 0, 0);
    }

    @Test
    void theLeastAclIsEnough() {
        LeastAcl acl = fixture.closing(LeastAcl.start());
        Rig rig = new Rig(
                fixture,
                fixture.on(
                        acl.client(),
                        builder -> builder.testClock(fixture.clock).manualRuns()));
        rig.handleSteps().handleMembers((member, context) -> {
            context.addToBatch(CHILD, List.of(Task.of("waits")));
            throw TaskSignal.giveUp("no");
        });

        rig.batch().add(MEMBER, Task.of("a")).submit();
        rig.run();
        assertThat(rig.duetime.batches().deadMembers("b", null, 10).items()).hasSize(1);
        assertThat(rig.duetime.admin().replayAllDead("member")).isEqualTo(1);
        rig.run();
        assertThat(rig.duetime.batches().cancel("b")).isTrue();
        rig.run();
        rig.assertCounts(BatchState.CANCELLED, 0, 1, 1, 0);
        rig.advance(ofDays(8));

        assertThat(rig.keysOfBatches(acl.server())).isEmpty();
        // Any raised type tries SREM, and works without it.
        assertThat(acl.denied()).isSubsetOf("srem");
    }

    @Test
    void aTypeThatRelease010UsesRefusesTheBatchBeforeAnythingIsWritten() {
        Rig rig = new Rig(fixture, fixture.live());
        rig.duetime.queue(STEP).schedule(Task.of("plain"));
        fixture.raw("step", 0)
                .call("ZADD", "callers", Micros.of(rig.duetime.admin().now()), "@old");

        assertThatThrownBy(() -> rig.batch().add(MEMBER, named("a")).submit())
                .isInstanceOf(UpgradeBlockedException.class)
                .hasMessageContaining("batches");

        assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
        rig.duetime.admin().upgrade("step");
        assertThat(rig.batch().add(MEMBER, named("a")).submit().added()).isEqualTo(1);
    }

    @Test
    void aBatchWithMembersOnASilentMasterHoldsUpNoOther() {
        TaskType<String> single = TaskType.of("single", String.class);
        Rig submitter = new Rig(fixture);
        submitter.batch().add(single, named("a")).add(CHILD, named("b")).submit();
        Line line = new Line(SharedRedis.redisson());
        line.silence(":child:");
        Rig worker = new Rig(
                fixture,
                fixture.on(
                        line.client, builder -> builder.testClock(fixture.clock).callTimeout(ofDays(1))));
        worker.handle(single, (member, context) -> {}).handleSteps();
        await().atMost(PATIENCE).until(line::hasSwallowedAScript);

        submitter
                .duetime
                .batch("other")
                .add(single, Task.of("c").after(ofSeconds(1)))
                .then(STEP, Task.of("other"))
                .submit();
        fixture.clock.advance(ofSeconds(1));

        await().atMost(PATIENCE.dividedBy(2)).until(() -> worker.steps.contains("other"));
    }

    @Test
    void manyBatchesOnASlowMasterTakeFewOfItsConnections() {
        TaskType<String> single = TaskType.of("single", String.class);
        TaskType<String> slow = TaskType.of("slow", String.class);
        Rig submitter = new Rig(fixture);
        for (int i = 0; i < 30; i++) {
            submitter
                    .duetime
                    .batch("b" + i)
                    .add(single, Task.of("a"))
                    .add(slow, Task.of("b"))
                    .submit();
        }
        Line line = new Line(SharedRedis.redisson());
        Rig worker = new Rig(
                fixture,
                fixture.on(
                        line.client, builder -> builder.testClock(fixture.clock).callTimeout(ofDays(1))));
        // So that it knows the type's layout, and its reviews come as far as their visits.
        worker.duetime.queue(slow).schedule(Task.of("c"));
        line.silence(":slow:");
        worker.handle(single, (member, context) -> {}).handleSteps();
        await().atMost(PATIENCE).until(line::hasSwallowedAScript);

        submitter.batch().add(single, named("d")).submit();
        await().atMost(PATIENCE).until(() -> worker.steps.contains("then"));

        assertThat(line.swallowedScripts()).isEqualTo(2);
    }

    @Test
    void aPartitionThatCannotBeReadShowsItsLastKnownCounts() {
        new Rig(fixture)
                .batch()
                .add(CHILD, named("a"))
                .add(MEMBER, named("b", "c"))
                .submit();
        Line line = new Line(SharedRedis.redisson());
        Rig reader = new Rig(fixture, fixture.on(line.client, builder -> builder.testClock(fixture.clock)));
        assertThat(reader.info().hasCurrentCounts()).isTrue();

        line.cutAfter(1);
        BatchInfo info = reader.info();

        assertThat(info.hasCurrentCounts()).isFalse();
        assertThat(info.unfinished()).isEqualTo(3);
    }
}
