package io.duetime.batches;

import static io.duetime.BatchState.COMPLETED;
import static io.duetime.BatchState.RUNNING;
import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.STEP;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchInfo;
import io.duetime.BatchResult;
import io.duetime.BatchState;
import io.duetime.FinalStepInfo;
import io.duetime.HandlerOptions;
import io.duetime.Page;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.testsupport.SharedRedis;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A batch from its submit to the end of its retention. */
class BatchLifeTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Rig rig = new Rig(fixture);

    @Test
    void thenFollowsTheLastMemberOfAllTypesAndReadsItsBatch() {
        TaskType<String> other = TaskType.of("other", String.class);
        List<BatchInfo> seen = new CopyOnWriteArrayList<>();
        rig.handleMembers()
                .handle(other, (task, context) -> assertThat(context.batchId()).contains("b"))
                .handle(STEP, (step, context) -> seen.add(context.currentBatch().orElseThrow()));

        BatchResult result = rig.batch()
                .add(MEMBER, numbered(1200))
                .add(other, Task.of("late").after(ofHours(1)))
                .submit();
        rig.run();

        assertThat(result.added()).isEqualTo(1201);
        rig.assertCounts(RUNNING, 1200, 0, 0, 1);
        assertThat(rig.info().waitsForTypes()).containsExactly("other");
        assertThat(rig.info().byType().get("member").completed()).isEqualTo(1200);
        assertThat(rig.info().then().orElseThrow().state()).isEqualTo(FinalStepInfo.State.PENDING);
        assertThat(rig.duetime.admin().stats("step").waiting()).isZero();

        rig.advance(ofHours(1));

        assertThat(rig.members).hasSize(1202).endsWith("late", "then");
        assertThat(seen).singleElement().satisfies(batch -> {
            assertThat(batch.state()).isEqualTo(COMPLETED);
            assertThat(batch.completed()).isEqualTo(1201);
            assertThat(batch.endedAt()).contains(fixture.clock.instant());
        });
    }

    @Test
    void aFollowUpIsNoMemberEvenUnderTheMembersOwnId() {
        rig.handleSteps().handleMembers((member, context) -> {
            if (member.equals("a")) {
                context.followWith(MEMBER, Task.of("next").id("a").after(ofHours(1)));
            } else {
                assertThat(context.batchId()).isEmpty();
            }
        });
        rig.batch().add(MEMBER, named("a")).submit();

        rig.run();
        assertThat(rig.steps).containsExactly("then");
        rig.advance(ofHours(1));

        assertThat(rig.members).containsExactly("a", "next");
        rig.assertCounts(COMPLETED, 1, 0, 0, 0);
    }

    @Test
    void eachMemberOfABulkCountsByItsOwnOutcome() {
        rig.handleSteps()
                .duetime
                .worker()
                .handleBulk(
                        MEMBER,
                        100,
                        HandlerOptions.defaults(),
                        tasks -> tasks.stream()
                                .filter(task -> task.payload().equals("m7"))
                                .forEach(task -> task.fail(TaskSignal.giveUp("bad row"))))
                .start();
        rig.batch().add(MEMBER, numbered(500)).submit();

        rig.run();

        rig.assertCounts(BatchState.FAILED, 499, 1, 0, 0);
        assertThat(rig.steps).containsExactly("orElse");
    }

    @Test
    void anEmptyBatchCompletesAtOnce() {
        rig.batch().submit();

        rig.assertCounts(COMPLETED, 0, 0, 0, 0);
        rig.handleSteps().run();
        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void theUnusedStepShowsInNoCount() {
        TaskType<String> alert = TaskType.of("alert", String.class);
        rig.duetime
                .batch("b")
                .add(MEMBER, named("a"))
                .then(STEP, Task.of("then"))
                .orElse(alert, Task.of("orElse"))
                .submit();

        rig.handleMembers().handleSteps().run();

        TypeStats unused = rig.duetime.admin().stats("alert");
        assertThat(List.of(
                        unused.waiting(),
                        unused.dead(),
                        unused.total(TypeStats.Total.SCHEDULED),
                        unused.total(TypeStats.Total.CANCELLED)))
                .containsOnly(0L);
        assertThat(rig.duetime.admin().unhandledTypes()).doesNotContain("alert");
        assertThat(rig.info().orElse().orElseThrow().state()).isEqualTo(FinalStepInfo.State.UNUSED);
        assertThat(rig.info().waitsForTypes()).isEmpty();
        assertThat(rig.duetime.batches().listUnfinished(null, 10).items()).isEmpty();
    }

    @Test
    void aSealedBatchWaitsForAMemberThatIsDueIn45Days() {
        rig.batch().add(MEMBER, Task.of("a").after(ofDays(45))).submit();
        rig.handleMembers().handleSteps().advance(ofDays(45).minusSeconds(1));
        rig.assertCounts(RUNNING, 0, 0, 0, 1);
        assertThat(rig.info().deadline()).isEmpty();

        rig.advance(ofSeconds(1));

        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void itWaitsForAPausedGroupWhoseMembersKeepTheirOrder() {
        TaskType<String> ordered = TaskType.of("ordered", String.class).orderedGroups();
        TaskGroup<String> group = rig.duetime.queue(ordered).group("g");
        group.pause();
        rig.batch()
                .add(ordered, Task.of("z").id("z").group("g"))
                .add(ordered, Task.of("y").group("g"))
                .add(ordered, Task.of("x").id("x").group("g"))
                .submit();
        rig.handle(ordered, (task, context) -> {}).handleSteps().advance(ofDays(30));
        rig.assertCounts(RUNNING, 0, 0, 0, 3);

        group.resume();
        rig.run();

        assertThat(rig.members).containsExactly("z", "y", "x");
        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void aFinalStepKeepsItsGroupPriorityAndDelayWhichCountsFromTheEnd() {
        TaskType<String> fair = TaskType.of("fair", String.class).fairGroups().partitions(3);
        rig.duetime
                .batch("b")
                .add(MEMBER, Task.of("a").after(ofHours(1)))
                .then(fair, Task.of("then").id("report").group("g").priority(7).after(ofHours(2)))
                .submit();

        rig.handleMembers().advance(ofHours(1));

        TaskInfo step = rig.duetime.queue(fair).group("g").find("report").orElseThrow();
        assertThat(step.dueAt()).isEqualTo(fixture.clock.instant().plus(ofHours(2)));
        assertThat(step.priority()).isEqualTo(7);
        assertThat(step.batchId()).contains("b");
    }

    @Test
    void aFinalStepWhoseIdIsTakenLeavesThatTaskAloneAndSaysSo() {
        rig.duetime.queue(STEP).schedule(Task.of("other").id("report").after(ofHours(1)));
        rig.duetime.batch("b").then(STEP, Task.of("then").id("report")).submit();

        rig.handleSteps().advance(ofHours(1));

        assertThat(rig.steps).containsExactly("other");
        assertThat(rig.info().then().orElseThrow().state()).isEqualTo(FinalStepInfo.State.ID_TAKEN);
        assertThat(rig.duetime.batches().listUnfinished(null, 10).items()).isEmpty();
    }

    @Test
    void aFinalStepThatSubmitsTheNextStageAndIsRetriedSubmitsItOnce() {
        List<BatchResult> results = new CopyOnWriteArrayList<>();
        TaskType<String> stage = TaskType.of("stage", String.class);
        rig.handleMembers().handleSteps().handle(stage, (task, context) -> {
            results.add(context.batch("second")
                    .add(MEMBER, List.of(Task.of("c"), Task.of("c")))
                    .then(STEP, Task.of("done"))
                    .submit());
            assertThat(context.attempt()).isEqualTo(2);
        });
        rig.duetime
                .batch("b")
                .add(MEMBER, named("a"))
                .then(stage, Task.of("stage"))
                .submit();

        rig.run();
        rig.advance(ofSeconds(1));

        assertThat(rig.members).containsExactly("a", "c", "c", "stage");
        assertThat(rig.steps).containsExactly("done");
        assertThat(results).extracting(BatchResult::wasAlreadySubmitted).containsExactly(false, true);
    }

    @Test
    void aBatchWaitsVisiblyForAFinalStepWithoutAWorkerAndOutlastsItsRetentionForIt() {
        rig.batch().add(MEMBER, named("a")).submit();
        rig.handleMembers().run();
        rig.advance(ofDays(30));

        assertThat(rig.duetime.batches().listUnfinished(null, 10).items())
                .singleElement()
                .satisfies(batch -> assertThat(batch.waitsForTypes()).containsExactly("step"));

        rig.handle(STEP, (step, context) -> assertThat(context.currentBatch()).isPresent())
                .run();
        rig.advance(ofSeconds(5));

        assertThat(rig.members).containsExactly("a", "then");
        assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
    }

    @Test
    void theLedgerGoesAtTheEndAndTheRestAfterTheRetention() {
        rig.batch().add(MEMBER, numbered(5000)).submit();
        rig.handleMembers().handleSteps().run();

        rig.advance(ofDays(7).minusSeconds(5));
        assertThat(rig.keysOfBatches(SharedRedis.server())).contains("batches").doesNotContain("batchLedger");
        rig.assertCounts(COMPLETED, 5000, 0, 0, 0);

        rig.advance(ofSeconds(5));
        assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
        assertThat(rig.duetime.batches().find("b")).isEmpty();
    }

    @Test
    void withNoWorkerAtAllLaterSubmitsRemoveOldBatches() {
        rig.duetime.batch("old").submit();
        fixture.clock.advance(ofDays(8));

        rig.duetime.batch("new").submit();

        assertThat(rig.duetime.batches().list(null, 10).items())
                .extracting(BatchInfo::id)
                .containsExactly("new");
    }

    @Test
    void listsTheLatestFirstInPages() {
        List<String> ids = List.of(Scenario.numbered("批 ~{x}", 7));
        ids.forEach(id -> rig.duetime.batch(id).add(MEMBER, Task.of("a")).submit());

        List<String> listed = new ArrayList<>();
        String cursor = null;
        do {
            Page<BatchInfo> page = rig.duetime.batches().list(cursor, 3);
            assertThat(page.items()).isNotEmpty().allMatch(batch -> batch.unfinished() == 1);
            page.items().forEach(batch -> listed.add(0, batch.id()));
            cursor = page.next().orElse(null);
        } while (cursor != null);

        assertThat(listed).isEqualTo(ids);
    }
}
