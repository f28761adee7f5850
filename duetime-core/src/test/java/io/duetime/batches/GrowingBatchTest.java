package io.duetime.batches;

import static io.duetime.BatchState.CANCELLED;
import static io.duetime.BatchState.CANCELLING;
import static io.duetime.BatchState.COMPLETED;
import static io.duetime.BatchState.RUNNING;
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

import io.duetime.BatchClosedException;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.batches.Share;
import io.duetime.internal.store.batches.ShareStore;
import io.duetime.internal.store.batches.StoredBatch;
import io.duetime.internal.store.records.BatchTag;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members that add members, also while their batch is reviewed or cancelled. */
class GrowingBatchTest {
    private static final TaskType<String> CHILD =
            TaskType.of("child", String.class).partitions(3);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void membersThatARetryAddsAgainCountOnceAndBeforeItsOwnEnd(boolean withIds) {
        List<Task<String>> children = withIds ? numbered(10) : Collections.nCopies(10, Task.of("same"));
        Rig rig = new Rig(fixture).handleSteps().handleMembers((member, context) -> {
            context.addToBatch(CHILD, children);
            if (context.attempt() == 1) {
                throw new IOException("after adding");
            }
        });
        rig.batch().add(MEMBER, named("parent")).submit();
        rig.run();
        rig.advance(ofSeconds(1));
        rig.assertCounts(RUNNING, 1, 0, 0, 10);

        rig.handle(CHILD, (child, context) -> {}).run();

        rig.assertCounts(COMPLETED, 11, 0, 0, 0);
        assertThat(rig.steps).containsExactly("then");
    }

    @Test
    void aRetryThatSkipsAnEarlierCallNeitherLosesNorRepeatsMembersWithoutIds() {
        Rig rig = new Rig(fixture).handle(CHILD, (child, context) -> {}).handleMembers((member, context) -> {
            context.once("first", () -> context.addToBatch(CHILD, List.of(Task.of("a"))));
            context.addToBatch(CHILD, List.of(Task.of("b")));
            context.addToBatch(CHILD, List.of(Task.of("b")));
            assertThat(context.attempt()).isEqualTo(2);
            context.addToBatch(CHILD, List.of(Task.of("c")));
        });
        rig.batch().add(MEMBER, named("parent")).submit();
        rig.run();
        rig.advance(ofSeconds(1));

        assertThat(rig.members).containsExactlyInAnyOrder("parent", "a", "b", "b", "c");
    }

    @Test
    void onlyMembersMayAdd() {
        Rig rig = new Rig(fixture);
        rig.handle(
                STEP,
                (step, context) -> assertThatThrownBy(() -> context.addToBatch(CHILD, named("x")))
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining(step.equals("then") ? "final step" : "no member"));
        rig.duetime.queue(STEP).schedule(Task.of("plain"));
        rig.batch().submit();
        rig.run();

        assertThat(rig.members).containsExactlyInAnyOrder("plain", "then");
    }

    @Test
    void aRunThatLostItsLeaseCannotSlipMembersPastAReview() {
        Rig rig = new Rig(fixture);
        TaskType<String> single = TaskType.of("single", String.class);
        Scenario by = new Scenario(fixture, single);
        rig.batch().add(by.queue.type(), named("a")).submit();
        by.drain(1);
        Store store = Rig.storeOn(SharedRedis.redisson(), fixture);
        BatchStore records = new BatchStore(store.redis());
        ShareStore shares = new ShareStore(store);
        Partition partition = store.type(single).open(Needs.of(single)).join().get(0);
        long key = records.find("b").join().orElseThrow().key();
        Member late = new Member(
                partition,
                "late",
                DueTime.after(Duration.ZERO),
                new Body(1, Micros.NONE, 0, Map.of(), Bytes.of("late")).encode(),
                Set.of());
        LongFunction<Verdict> add = ticket -> Verdict.of(
                shares.add(new BatchTag(key, true, "b"), ticket, List.of(late)).join()[0]);

        long before = records.admit(key, false, null, List.of(partition)).join().ticket();
        StoredBatch loaded = records.load(key).join().orElseThrow();
        List<Share> idle = loaded.shares().keySet().stream()
                .map(address -> shares.visit(loaded, address).join().share())
                .toList();
        assertThat(add.apply(before)).isEqualTo(Verdict.POSTPONED);

        long after = records.admit(key, false, null, List.of(partition)).join().ticket();
        assertThat(add.apply(after)).isEqualTo(Verdict.CREATED);
        assertThat(records.conclude(loaded, true, idle).join().dueSteps()).isEmpty();
        rig.assertCounts(RUNNING, 1, 0, 0, 1);
    }

    @Test
    void aTreeThatGrowsOnTwoLiveInstancesEndsAfterItsLastLeaf() {
        AtomicInteger ran = new AtomicInteger();
        Queue<Integer> ranBeforeThen = new ConcurrentLinkedQueue<>();
        Handler<String> grow = (path, context) -> {
            if (path.length() < 8) {
                context.addToBatch(path.length() % 2 == 0 ? MEMBER : CHILD, named(path + 0, path + 1));
            }
            ran.incrementAndGet();
        };
        Rig rig = new Rig(fixture, fixture.live());
        for (Rig one : List.of(rig, new Rig(fixture, fixture.live()))) {
            one.handle(MEMBER, grow).handle(CHILD, grow).handle(STEP, (step, context) -> ranBeforeThen.add(ran.get()));
        }

        rig.batch().add(MEMBER, named("r")).submit();

        await().atMost(PATIENCE)
                .until(() ->
                        rig.duetime.batches().listUnfinished(null, 1).items().isEmpty());
        assertThat(ranBeforeThen).containsExactly(255);
        rig.assertCounts(COMPLETED, 255, 0, 0, 0);
    }

    @Test
    void aCancelRefusesAdditionsAndOrElseWaitsForTheRuns() {
        CompletableFuture<TaskContext> running = new CompletableFuture<>();
        CompletableFuture<Void> mayEnd = new CompletableFuture<>();
        Rig rig = new Rig(fixture, fixture.live()).handleSteps().handleMembers((member, context) -> {
            if (member.equals("stubborn")) {
                running.complete(context);
                mayEnd.join();
            }
        });
        rig.batch()
                .add(MEMBER, named("stubborn"))
                .add(MEMBER, numbered(5000).stream().map(task -> task.after(ofDays(1))))
                .submit();
        TaskContext context = running.join();
        rig.duetime.queue(MEMBER).schedule(Task.of("successor").id("stubborn").replacing());
        Line line = new Line(SharedRedis.redisson());
        Duetime canceller = fixture.on(line.client, builder -> builder);

        try {
            line.cutAfter(25);
            assertThat(canceller.batches().cancel("b")).isTrue();
            assertThat(line.mend()).isTrue();
            assertThatThrownBy(() -> context.addToBatch(CHILD, named("x"))).isInstanceOf(BatchClosedException.class);
            await().atMost(PATIENCE).until(() -> rig.info().cancelled() == 5000 && context.isCancelled());
            rig.assertCounts(CANCELLING, 0, 0, 5000, 1);
            assertThat(rig.duetime.batches().cancel("b")).isFalse();
            assertThat(rig.steps).isEmpty();
        } finally {
            mayEnd.complete(null);
        }

        await().atMost(PATIENCE).until(() -> !rig.steps.isEmpty() && rig.members.contains("successor"));
        rig.assertCounts(CANCELLED, 0, 0, 5001, 0);
        assertThat(rig.steps).containsExactly("orElse");
    }
}
