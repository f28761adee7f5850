package io.duetime.batches;

import static io.duetime.BatchState.CANCELLED;
import static io.duetime.BatchState.COMPLETED;
import static io.duetime.BatchState.FAILED;
import static io.duetime.BatchState.RUNNING;
import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Admin;
import io.duetime.BatchBuilder;
import io.duetime.Batches;
import io.duetime.Page;
import io.duetime.ReplayOutcome;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Share;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.testsupport.SharedRedis;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Batches whose dead members are listed and replayed. */
class ReplaysTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Set<String> failing = ConcurrentHashMap.newKeySet();
    private final Rig rig = new Rig(fixture).handleSteps().handleMembers((member, context) -> {
        if (failing.contains(member)) {
            throw TaskSignal.giveUp("no");
        }
    });
    private final Admin admin = rig.duetime.admin();

    @Test
    void thenFollowsOrElseOnceReplaysHaveCompletedTheDead() {
        failOnce(rig.batch().thenAfterReplays());
        assertThat(rig.info().awaitsReplays()).isTrue();

        String deadKey = rig.deadKey("a");
        assertThat(List.of(
                        admin.replayDead("member", deadKey),
                        fixture.manual().admin().replayDead("member", deadKey)))
                .containsExactly(ReplayOutcome.REPLAYED, ReplayOutcome.NOT_FOUND);
        rig.assertCounts(FAILED, 1, 0, 0, 1);
        rig.run();
        rig.assertCounts(FAILED, 1, 1, 0, 0);
        mendAndReplay();

        rig.assertCounts(COMPLETED, 2, 0, 0, 0);
        rig.advance(ofDays(1));
        assertThat(rig.steps).containsExactly("orElse", "then");
    }

    @Test
    void aReviewThatSawTheMemberDeadAndReportsLastChangesNothing() {
        failOnce(rig.batch().thenAfterReplays());
        Store store = Rig.storeOn(SharedRedis.redisson(), fixture);
        BatchStore records = new BatchStore(store.redis());
        StoredBatch loaded = records.find("b").join().orElseThrow();
        List<Share> seen = loaded.shares().keySet().stream()
                .map(address ->
                        new ShareStore(store).visit(loaded, address).join().share())
                .toList();
        mendAndReplay();

        assertThat(records.conclude(loaded, true, seen)
                        .join()
                        .batch()
                        .orElseThrow()
                        .state())
                .isEqualTo(COMPLETED);

        rig.advance(ofDays(1));
        rig.assertCounts(COMPLETED, 2, 0, 0, 0);
        assertThat(rig.steps).containsExactly("orElse", "then");
    }

    @Test
    void byDefaultOnlyTheCountsFollowAReplay() {
        failOnce(rig.batch());
        assertThat(rig.duetime.batches().cancel("b")).isFalse();
        mendAndReplay();

        rig.assertCounts(FAILED, 2, 0, 0, 0);
        assertThat(rig.steps).containsExactly("orElse");
    }

    @Test
    void thenNeverFollowsACancel() {
        failOnce(rig.batch().thenAfterReplays());
        assertThat(rig.duetime.batches().cancel("b")).isTrue();
        mendAndReplay();

        assertThat(rig.members).containsExactly("b", "a");
        rig.assertCounts(CANCELLED, 1, 1, 0, 0);
        assertThat(rig.steps).containsExactly("orElse");
    }

    @Test
    void aReplayAfterTheRetentionLeavesTheNextBatchOfThatIdAlone() {
        failOnce(rig.batch().thenAfterReplays());
        fixture.clock.advance(ofDays(7));
        rig.batch().add(MEMBER, Task.of("c").after(ofDays(1))).submit();

        mendAndReplay();

        assertThat(rig.members).containsExactly("b", "a");
        rig.assertCounts(RUNNING, 0, 0, 0, 1);
        assertThat(rig.steps).containsExactly("orElse");
    }

    @Test
    void nothingIsLeftAfterTheRetentionEvenOfDeadAndReplayedMembers() {
        failing.addAll(List.of("a", "b"));
        rig.batch().thenAfterReplays().add(MEMBER, named("a", "b")).submit();
        rig.run();
        admin.pause("member");
        admin.replayDead("member", rig.deadKey("a"));

        rig.advance(ofDays(7));

        assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
        assertThat(List.of(
                        admin.stats("member").waiting(), admin.stats("member").dead()))
                .containsOnly(1L);
    }

    @Test
    void pagesThroughItsOwnDeadMembersOverAllPartitions() {
        failing.addAll(List.of(Scenario.numbered("m", 25)));
        rig.duetime.queue(MEMBER).schedule(Task.of("m0").id("no member"));
        rig.batch().add(MEMBER, numbered(40)).submit();
        rig.run();

        List<String> ids = new ArrayList<>();
        String cursor = null;
        do {
            Page<Batches.DeadMember> page = rig.duetime.batches().deadMembers("b", cursor, 5);
            assertThat(page.items()).hasSize(5).allMatch(dead -> dead.type().equals("member"));
            page.items().forEach(dead -> ids.add(dead.task().id()));
            cursor = page.next().orElse(null);
        } while (cursor != null);

        assertThat(ids).containsExactlyInAnyOrderElementsOf(failing);
    }

    private void failOnce(BatchBuilder batch) {
        failing.add("a");
        batch.add(MEMBER, named("a", "b")).submit();
        rig.run();
        rig.assertCounts(FAILED, 1, 1, 0, 0);
    }

    private void mendAndReplay() {
        failing.clear();
        assertThat(admin.replayAllDead("member")).isEqualTo(1);
        rig.run();
    }
}
