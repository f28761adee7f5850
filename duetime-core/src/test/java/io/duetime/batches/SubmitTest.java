package io.duetime.batches;

import static io.duetime.BatchState.COMPLETED;
import static io.duetime.BatchState.FAILED;
import static io.duetime.BatchState.OPEN;
import static io.duetime.BatchState.RUNNING;
import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.STEP;
import static io.duetime.batches.Rig.named;
import static io.duetime.batches.Rig.numbered;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.BatchBuilder;
import io.duetime.BatchClosedException;
import io.duetime.BatchResult;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Repeats, deadlines, and what a submit refuses. */
class SubmitTest {
    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Rig rig = new Rig(fixture);

    @Test
    void aRepeatWithAShorterStreamSkipsNobodyAndOneAfterTheSealWritesNothing() {
        List<Task<String>> accounts = IntStream.range(0, 3000)
                .mapToObj(i -> Task.of("m" + i).id("m" + i).after(ofSeconds(i < 600 ? 0 : 1)))
                .toList();
        cutOff(accounts, 1000);
        rig.handleMembers().handleSteps().run();
        rig.assertCounts(OPEN, 600, 0, 0, 400);

        BatchResult repeat =
                rig.batch().add(MEMBER, accounts.subList(600, 3000).stream()).submit();
        rig.advance(ofSeconds(1));

        assertThat(List.of(repeat.added(), repeat.repeated())).containsExactly(2000L, 400L);
        assertThat(rig.members).hasSize(3000).doesNotHaveDuplicates();

        BatchResult late = rig.batch().add(MEMBER, named("new")).submit();
        rig.run();

        assertThat(late.wasAlreadySubmitted()).isTrue();
        assertThat(late.added()).isZero();
        rig.assertCounts(COMPLETED, 3000, 0, 0, 0);
        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void withoutIdsAChangedOrShorterStreamIsRefused() {
        List<Task<String>> members =
                IntStream.range(0, 2500).mapToObj(i -> Task.of("m" + i)).toList();
        cutOff(members, 2000);

        for (List<Task<String>> other :
                List.of(members.subList(1, 2500), members.subList(0, 1500), members.subList(0, 1000))) {
            assertThatThrownBy(() -> rig.batch().add(MEMBER, other).submit())
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("known by their position");
            rig.assertCounts(OPEN, 0, 0, 0, 2000);
        }

        assertThat(rig.batch().add(MEMBER, members).submit().added()).isEqualTo(500);
    }

    @Test
    void anIdThatIsGivenTwiceIsOneMember() {
        BatchResult result = rig.batch().add(MEMBER, named("a", "a", "b")).submit();

        assertThat(List.of(result.added(), result.repeated(), result.idsTaken()))
                .containsExactly(2L, 1L, 0L);
        rig.assertCounts(RUNNING, 0, 0, 0, 2);
    }

    @Test
    void twoSubmittersAtOnceMakeOneBatch() {
        Rig other = new Rig(fixture);
        CompletableFuture<BatchResult> second = CompletableFuture.supplyAsync(
                () -> other.batch().add(MEMBER, numbered(4000)).submit());
        BatchResult first = rig.batch().add(MEMBER, numbered(4000)).submit();

        assertThat(first.added() + second.join().added()).isEqualTo(4000);
        rig.handleMembers().handleSteps().run();
        assertThat(rig.members).hasSize(4000);
        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void anOpenBatchFailsAtItsDeadlineAndCancelsWhatIsLeft() {
        cutOff(numbered(1001).stream().map(task -> task.after(ofDays(1))).toList(), 1000);
        rig.handleSteps().advance(ofHours(1).minusSeconds(1));
        rig.assertCounts(OPEN, 0, 0, 0, 1000);
        assertThat(rig.info().deadline()).contains(fixture.clock.instant().plusSeconds(1));

        rig.advance(ofSeconds(1));

        rig.assertCounts(FAILED, 0, 0, 1000, 0);
        assertThat(rig.info().sealedAt()).isEmpty();
        assertThat(rig.steps).containsExactly("orElse");
        assertThatThrownBy(() -> rig.batch().add(MEMBER, named("x")).submit())
                .isInstanceOf(BatchClosedException.class)
                .hasMessageContaining("deadline");
        assertThatThrownBy(() -> rig.batch().submit()).isInstanceOf(BatchClosedException.class);
    }

    @Test
    void anOpenBatchWhoseMembersAllCompletedStillFails() {
        cutOff(numbered(1001), 1000);
        rig.handleMembers().handleSteps().run();
        rig.advance(ofHours(1));

        rig.assertCounts(FAILED, 1000, 0, 0, 0);
        assertThat(rig.steps).containsExactly("orElse");
    }

    @Test
    void findAppliesTheDeadlineIfNoWorkerHas() {
        cutOff(numbered(1001), 1000);
        fixture.clock.advance(ofHours(1));

        assertThat(rig.duetime.batches().find("b").orElseThrow().state()).isEqualTo(FAILED);
    }

    @Test
    void whatIsKnownToBeWrongIsRefusedBeforeAnythingIsWritten() {
        List<Task<String>> lateMistake = new ArrayList<>(numbered(2000));
        lateMistake.add(Task.of("x").group("g"));

        assertRefused(batch -> batch.add(MEMBER, lateMistake), "Task 2000 of type \"member\"");
        assertRefused(batch -> batch.add(MEMBER, Collections.nCopies(10_000_001, Task.of("x"))), "10000000 members");
        assertRefused(batch -> batch.add(MEMBER, Stream.of(Task.of("x").id("x").replacing())), "replacing");
        assertRefused(batch -> batch.then(STEP, Task.of("x".repeat(1 << 20))), "limit");
        assertRefused(batch -> batch.keepFor(ofDays(366)), "365 days");
        assertRefused(batch -> batch.submitWithin(Duration.ZERO), "at least");
        assertThatThrownBy(() -> rig.duetime.batch(" ")).hasMessageContaining("batch id");
        assertThatThrownBy(() -> rig.batch().then(STEP, Task.of("again"))).hasMessageContaining("one then step");
        assertThatThrownBy(() -> rig.duetime.batches().list("nonsense", 1)).hasMessageContaining("cursor");
        assertThatThrownBy(() -> rig.duetime.batches().deadMembers("b", "AA", 1))
                .hasMessageContaining("cursor");
    }

    @Test
    void tooManyPartitionsAreRefused() {
        assertRefused(
                batch -> {
                    for (int i = 0; i < 5; i++) {
                        batch.add(TaskType.of("wide" + i, String.class).partitions(i < 4 ? 256 : 1), List.of());
                    }
                    return batch;
                },
                "1024 partitions");
        assertThat(rig.duetime.admin().types()).as("types created or raised").isEmpty();
    }

    @Test
    void streamsAreClosedEvenIfTheyAreNotRead() {
        AtomicInteger closed = new AtomicInteger();
        rig.batch().submit();

        rig.batch()
                .add(MEMBER, numbered(1000).stream().onClose(closed::incrementAndGet))
                .add(MEMBER, named("x").stream().onClose(closed::incrementAndGet))
                .submit();

        assertThat(closed).hasValue(2);
    }

    @Test
    void aFullRedisRefusesMembersButLetsBatchesEnd() {
        RedisServer server = fixture.privateServer();
        Rig own = new Rig(
                fixture,
                fixture.on(
                        fixture.clientOf(server),
                        builder -> builder.testClock(fixture.clock).manualRuns()));
        own.batch().add(MEMBER, numbered(50)).submit();
        own.duetime
                .batch("c")
                .add(MEMBER, Task.of("x").after(ofDays(1)))
                .orElse(STEP, Task.of("c"))
                .submit();
        server.call("CONFIG", "SET", "maxmemory", "1");

        assertThatThrownBy(() -> own.duetime.batch("d").add(MEMBER, named("y")).submit())
                .isInstanceOf(StoreException.class);
        own.handleMembers().handleSteps().run();
        own.duetime.batches().cancel("c");
        own.run();
        own.advance(ofDays(8));

        assertThat(own.steps).containsExactly("then", "c");
        assertThat(own.keysOfBatches(server)).isEmpty();
    }

    private void cutOff(List<Task<String>> members, int after) {
        Stream<Task<String>> failing = IntStream.rangeClosed(0, after).mapToObj(i -> {
            if (i == after) {
                throw new IllegalStateException("the database is gone");
            }
            return members.get(i);
        });
        assertThatThrownBy(() -> rig.batch().add(MEMBER, failing).submit()).hasMessage("the database is gone");
    }

    private void assertRefused(UnaryOperator<BatchBuilder> mistake, String message) {
        assertThatThrownBy(() -> mistake.apply(rig.duetime.batch("b")).submit())
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
        assertThat(rig.keysOfBatches(SharedRedis.server())).isEmpty();
    }
}
