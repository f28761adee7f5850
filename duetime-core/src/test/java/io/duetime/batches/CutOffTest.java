package io.duetime.batches;

import static io.duetime.BatchState.CANCELLED;
import static io.duetime.BatchState.COMPLETED;
import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.STEP;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.duetime.BatchResult;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.batches.Reviewer;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.testsupport.SharedRedis;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A submitter, a reviewer or a canceller dies after each of its scripts in turn. */
class CutOffTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Rig rig = new Rig(fixture).handleSteps();
    private final Line line = new Line(SharedRedis.redisson());
    private final Rig mortal = new Rig(
            fixture,
            fixture.on(line.client, builder -> builder.testClock(fixture.clock).manualRuns()));

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRepeatFinishesASubmitAndNoMemberRunsTwice(boolean withIds) {
        List<Task<String>> members = numbered(1010).stream()
                .map(task -> withIds ? task : Task.of(task.payload()))
                .toList();
        rig.handleMembers();

        atEachStep(10, scripts -> {
            line.cutAfter(scripts);
            Throwable failure =
                    catchThrowable(() -> mortal.batch().add(MEMBER, members).submit());
            boolean wasCut = line.mend();
            rig.run();
            if (failure != null) {
                assertThat(rig.steps).isEmpty();
                assertThat(((StoreException) failure).isOutcomeUnknown() || rig.members.isEmpty())
                        .as("it may say that nothing was written only if that is so")
                        .isTrue();
            }

            rig.batch().add(MEMBER, members).submit();
            rig.advance(ofSeconds(5));

            assertThat(rig.members).hasSize(1010).doesNotHaveDuplicates();
            assertThat(rig.steps).containsExactly("then");
            rig.assertCounts(COMPLETED, 1010, 0, 0, 0);
            return wasCut;
        });
    }

    @Test
    void aSubmitThatIsNeverRepeatedEndsAllTheSame() {
        atEachStep(8, scripts -> {
            line.cutAfter(scripts);
            Throwable failure = catchThrowable(() -> mortal.batch()
                    .add(MEMBER, numbered(20).stream().map(task -> task.after(ofDays(2))))
                    .submit());
            boolean wasCut = line.mend();
            if (failure == null) {
                rig.duetime.batches().cancel("b");
            }
            boolean wasOpened = !rig.duetime.batches().list(null, 1).items().isEmpty();

            rig.advance(ofHours(1));

            assertThat(rig.steps).hasSize(wasOpened ? 1 : 0).doesNotContain("then");
            assertThat(rig.duetime.admin().stats("member").waiting()).isZero();
            return wasCut;
        });
    }

    @Test
    void anotherWorkerFinishesAReviewAndTheStepComesOnce() {
        Store store = Rig.storeOn(line.client, fixture);
        TaskType<String> type = TaskType.of("single", String.class);
        Scenario by = new Scenario(fixture, type);

        atEachStep(6, scripts -> {
            rig.batch().add(by.queue.type(), named("a", "b")).submit();
            by.drain(2);
            Partition partition = store.type(type).open(Needs.of(type)).join().get(0);
            line.cutAfter(scripts);
            var unused = catchThrowable(
                    () -> new Reviewer(store).followSignals(partition).join());
            boolean wasCut = line.mend();

            rig.advance(ofSeconds(5));
            new Reviewer(store).followSignals(partition).join();
            rig.run();

            assertThat(rig.steps).containsExactly("then");
            return wasCut;
        });
    }

    @Test
    void anyWorkerFinishesACancel() {
        atEachStep(12, scripts -> {
            rig.batch().add(MEMBER, numbered(1000)).submit();
            line.cutAfter(1 + scripts);
            assertThat(mortal.duetime.batches().cancel("b")).isTrue();
            boolean wasCut = line.mend();

            rig.advance(ofSeconds(5));

            rig.assertCounts(CANCELLED, 0, 0, 1000, 0);
            assertThat(rig.duetime.admin().stats("member").waiting()).isZero();
            assertThat(rig.steps).containsExactly("orElse");
            return wasCut;
        });
    }

    @Test
    void eachScriptMayRunTwice() {
        line.sendTwice();
        mortal.handleMembers((member, context) -> {
            if (member.equals("m0")) {
                assertThat(context.addToBatch(MEMBER, List.of(Task.of("child"))).added())
                        .isEqualTo(1);
            }
        });

        BatchResult result = mortal.batch()
                .add(MEMBER, numbered(30))
                .add(MEMBER, Task.of("no id"))
                .submit();
        mortal.run();
        mortal.duetime.batch("c").add(MEMBER, Task.of("x").after(ofDays(1))).submit();
        // The signals were leased by the first of two runs, whose reply is lost.
        rig.advance(ofSeconds(5));

        assertThat(result.added()).isEqualTo(31);
        assertThat(result.wasAlreadySubmitted()).isFalse();
        assertThat(mortal.duetime.batches().cancel("c")).isTrue();
        rig.assertCounts(COMPLETED, 32, 0, 0, 0);
        assertThat(rig.steps).containsExactly("then");
    }

    /** Repeats a round with one more script allowed each time, until none is cut off. Each must leave nothing behind. */
    private void atEachStep(int leastSteps, IntPredicate round) {
        // Loads the scripts and opens the types, so that the rounds count only the batch's own steps.
        mortal.duetime
                .batch("warm-up")
                .add(MEMBER, numbered(20))
                .then(STEP, Task.of(""))
                .submit();
        mortal.duetime.batches().cancel("warm-up");
        int scripts = 0;
        do {
            rig.advance(ofDays(8));
            rig.advance(ofDays(8));
            assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
            rig.members.clear();
            rig.steps.clear();
        } while (round.test(scripts++));
        assertThat(scripts).isGreaterThanOrEqualTo(leastSteps);
    }
}
