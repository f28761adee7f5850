package io.duetime.batches;

import static io.duetime.BatchState.COMPLETED;
import static io.duetime.BatchState.FAILED;
import static io.duetime.BatchState.RUNNING;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchResult;
import io.duetime.CancelCondition;
import io.duetime.GroupOrder;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.HandWorker;
import io.duetime.fixture.RawPartition;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.store.turns.Report;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which a member can end is counted once, and lets its batch end. docs/batches.md lists them. */
class MemberEndingsTest {
    private static final TaskType<String> PLAIN = TaskType.of("plain", String.class);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Scenario by = new Scenario(fixture, PLAIN);
    private final Rig rig = new Rig(fixture, by.duetime);

    @Test
    void completed() {
        submit(Task.of("a"));
        by.drain(1);

        assertEnded(1, 0, 0);
    }

    @Test
    void completedAfterARetryASnoozeAHandBackAndALostWorker() {
        submit(Task.of("a"));
        for (Verdict notAnEnd : List.of(Verdict.RETRIED, Verdict.SNOOZED, Verdict.RELEASED, Verdict.LOST)) {
            by.claim(1);
            by.end("a", notAnEnd);
            rig.assertCounts(RUNNING, 0, 0, 0, 1);
        }
        by.queue.reschedule("a", Duration.ZERO);
        by.drain(1);

        assertEnded(1, 0, 0);
    }

    @Test
    void completedAndKept() {
        by.duetime
                .queue(PLAIN.keepCompleted(ofHours(1)))
                .schedule(Task.of("x").id("x").after(ofDays(1)));
        submit(Task.of("a"));
        by.drain(1);
        assertThat(by.stats().kept()).isEqualTo(1);

        assertEnded(1, 0, 0);
    }

    @ParameterizedTest
    @EnumSource(names = {"FAILED", "GAVE_UP", "UNREADABLE"})
    void deadByItsRun(Verdict reason) {
        submit(Task.of("a"));
        by.claim(1);
        by.end("a", reason);

        assertEnded(0, 1, 0);
    }

    @Test
    void expired() {
        submit(Task.of("a").expiresAt(fixture.clock.instant().minusSeconds(1)));
        assertThat(by.claim(1)).isEmpty();

        assertEnded(0, 1, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bodies", "states"})
    void unreadable(String key) {
        submit(Task.of("a"));
        by.raw().call("HSET", key, "a", "damaged");
        assertThat(by.claim(1)).isEmpty();

        assertEnded(0, 1, 0);
    }

    @Test
    void lostTooManyWorkers() {
        by.withOptions(HandlerOptions.defaults().maxLostWorkers(1));
        submit(Task.of("a"));
        by.claim(1);
        by.loseWorker();

        assertEnded(0, 1, 0);
    }

    @Test
    void cancelledWhileWaiting() {
        submit(Task.of("a"));
        by.queue.cancel("a");

        assertEnded(0, 0, 1);
    }

    @Test
    void cancelledOnACondition() {
        submit(Task.of("a"));
        by.queue.cancelAllIf(Map.of("a", CancelCondition.waiting()));

        assertEnded(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancelledWhileRunningOnceTheRunHasEnded(boolean workerIsLost) {
        submit(Task.of("a"));
        by.claim(1);
        by.queue.cancel("a");
        rig.assertCounts(RUNNING, 0, 0, 0, 1);
        if (workerIsLost) {
            by.loseWorker();
        } else {
            by.end("a", Verdict.COMPLETED);
        }

        assertEnded(0, 0, 1);
    }

    @Test
    void replacedTwiceInOneCall() {
        submit(Task.of("a"));
        by.queue.scheduleAll(
                List.of(Task.of("x").id("a").replacing(), Task.of("y").id("a").replacing()));
        assertThat(by.drain(1)).containsExactly("y");

        assertEnded(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 60})
    void replacedByADebounce(int dueInSeconds) {
        submit(Task.of("a").after(ofSeconds(dueInSeconds)));
        by.queue.schedule(Task.of("x").id("a").debounce(ofSeconds(1), ofSeconds(1)));
        fixture.clock.advance(ofSeconds(1));
        assertThat(by.drain(1)).containsExactly("x");

        assertEnded(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void gaveWayToASuccessorInsteadOfARetry(boolean debounced) {
        submit(Task.of("a"));
        by.claim(1);
        Task<String> next = Task.of("x").id("a");
        by.queue.schedule(debounced ? next.debounce(ofSeconds(1), ofSeconds(1)) : next.replacing());
        by.end("a", Verdict.RETRIED);
        fixture.clock.advance(ofSeconds(1));
        assertThat(by.drain(1)).containsExactly("x");

        assertEnded(0, 0, 1);
    }

    @Test
    void completedWithASuccessorThatDiesInTheSameTurn() {
        submit(Task.of("a"));
        by.claim(1);
        by.queue.schedule(Task.of("x")
                .id("a")
                .replacing()
                .expiresAt(fixture.clock.instant().minusSeconds(1)));
        new HandWorker(SharedRedis.redisson(), fixture, PLAIN, HandlerOptions.defaults())
                .turn(1, List.of(Report.of(by.claimOf("a"), Verdict.COMPLETED)));
        assertThat(by.dead()).hasSize(1);

        assertEnded(1, 0, 0);
        assertThat(rig.duetime.batches().deadMembers("b", null, 10).items()).isEmpty();
    }

    @Test
    void itsIdIsTakenByAWaitingTaskOrACancelledRun() {
        by.queue.schedule(Task.of("running").id("r"));
        by.claim(1);
        by.queue.cancel("r");
        by.queue.schedule(Task.of("waiting").id("w"));

        BatchResult result = rig.batch().add(by.queue.type(), named("r", "w")).submit();

        assertThat(result.idsTaken()).isEqualTo(2);
        assertThat(result.someTakenIds()).containsExactly("r", "w");
        by.end("running", Verdict.COMPLETED);
        assertThat(by.drain(1)).containsExactly("waiting");
        assertEnded(0, 0, 2);
    }

    @ParameterizedTest
    @EnumSource
    void itsGroupIsCancelled(GroupOrder order) {
        TaskType<String> plain = TaskType.of("grouped", String.class);
        TaskType<String> grouped = order == GroupOrder.ORDERED ? plain.orderedGroups() : plain.fairGroups();
        rig.batch()
                .add(grouped, numbered(300).stream().map(task -> task.group("g")))
                .submit();

        rig.duetime.queue(grouped).group("g").cancelAll();

        assertEnded(0, 0, 300);
    }

    @Test
    void deadAndItsRecordIsDeletedOrPrunedBeforeTheBatchEnds() {
        rig.batch().add(by.queue.type(), named("a", "b", "c")).submit();
        by.claim(3);
        by.end("a", Verdict.GAVE_UP);
        by.duetime.admin().deleteAllDead("plain");
        by.end("b", Verdict.GAVE_UP);
        fixture.clock.advance(ofDays(31));
        by.end("c", Verdict.COMPLETED);
        assertThat(by.dead()).isEmpty();

        assertEnded(1, 2, 0);
        assertThat(rig.keysOfBatches(SharedRedis.server())).doesNotContain("batchDead", "batchDeadLinks");
    }

    @Test
    void deadAndReplayedBeforeTheBatchEnds() {
        rig.batch().add(by.queue.type(), named("a", "b")).submit();
        by.claim(2);
        by.end("a", Verdict.GAVE_UP);
        rig.assertCounts(RUNNING, 0, 1, 0, 1);
        by.replay("a");
        by.end("b", Verdict.COMPLETED);
        rig.assertCounts(RUNNING, 1, 0, 0, 1);
        by.drain(1);

        assertEnded(2, 0, 0);
    }

    @Test
    void lostWithItsPartition() {
        submit(Task.of("a"));
        RawPartition raw = by.raw();
        raw.contentKeys().forEach(key -> raw.call("DEL", key));
        raw.call("DEL", "meta");

        assertEnded(0, 0, 1);
    }

    private void submit(Task<String> member) {
        rig.batch().add(by.queue.type(), member.id("a")).submit();
    }

    /** The members' type has no worker that reviews, so this also shows that the final step's worker is enough. */
    private void assertEnded(int completed, int dead, int cancelled) {
        rig.handleSteps().advance(ofSeconds(5));
        rig.advance(ofHours(1));

        rig.assertCounts(dead + cancelled == 0 ? COMPLETED : FAILED, completed, dead, cancelled, 0);
        assertThat(rig.steps).containsExactly(dead + cancelled == 0 ? "then" : "orElse");
        assertThat(rig.keysOfBatches(SharedRedis.server())).doesNotContain("batchLinks");
    }
}
