package io.duetime.batches;

import static io.duetime.batches.Rig.MEMBER;
import static io.duetime.batches.Rig.STEP;
import static io.duetime.batches.Rig.TWO_ATTEMPTS;
import static io.duetime.batches.Rig.named;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.BulkTask;
import io.duetime.Duetime;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.SharedRedis;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches, follow-ups, shards and bulk handlers in one job, and on types with groups, priorities and debouncing. */
class WithOtherFeaturesTest {
    private static final TaskType<String> NOTE =
            TaskType.of("note", String.class).partitions(2);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Rig rig = new Rig(fixture);
    private final Duetime duetime = rig.duetime;

    @ParameterizedTest
    @ValueSource(strings = {"priorities", "fair", "ordered"})
    void membersInBulksThatFailAddMembersAndHaveFollowUpsCountOnce(String order) {
        TaskType<String> type = typeFor(order);
        rig.batch().add(type, sixtyMembers(order)).submit();
        duetime.worker()
                .handleBulk(type, 25, TWO_ATTEMPTS, tasks -> {
                    for (BulkTask<String> task : tasks) {
                        if (task.payload().startsWith("m")) {
                            task.context().addToBatch(type, List.of(Task.of("added")));
                        }
                        task.context().followWith(NOTE, Task.of(task.payload()));
                        task.context().followWith(NOTE, Task.of("quiet").id("q").debounce(ofHours(2), ofDays(1)));
                    }
                    if (tasks.stream().map(BulkTask::context).anyMatch(WithOtherFeaturesTest::isFirstRunOfM7)) {
                        throw new IllegalStateException("told to");
                    }
                })
                .start();
        rig.handle(NOTE, (note, context) -> assertThat(context.batchId()).isEmpty())
                .handleSteps()
                .run();
        Stream.of(ofSeconds(2), ofHours(3)).forEach(rig::advance);

        rig.assertCounts(BatchState.COMPLETED, 120, 0, 0, 0);
        assertThat(rig.steps).containsExactly("then");
        assertThat(rig.members).hasSize(121).containsOnlyOnce("m7", "quiet");
        assertOnlyMetaIsLeft();
    }

    @ParameterizedTest
    @ValueSource(strings = {"priorities", "fair", "ordered"})
    void aCancelFromWithinABulkDropsItsFollowUpsAndEmptiesTheGroups(String order) {
        TaskType<String> type = typeFor(order);
        rig.batch().add(type, sixtyMembers(order)).submit();
        duetime.worker()
                .handleBulk(type, 5, TWO_ATTEMPTS.concurrency(1), tasks -> {
                    tasks.forEach(task -> task.context().followWith(NOTE, Task.of(task.payload())));
                    duetime.batches().cancel("b");
                })
                .start();
        rig.handle(NOTE, (note, context) -> {}).handleSteps().run();
        rig.advance(ofMinutes(1));

        rig.assertCounts(BatchState.CANCELLED, 0, 0, 60, 0);
        assertThat(rig.steps).containsExactly("orElse");
        assertThat(rig.members).isEmpty();
        assertOnlyMetaIsLeft();
    }

    @Test
    void eachShardInABulkAndEachFinalStepMaySubmitABatchAndHaveFollowUps() {
        TaskType<String> sharded = TaskType.of("sharded", String.class);
        Schedules<String> schedules = duetime.queue(sharded).schedules();
        schedules.putAll(List.of(Schedule.of("nightly", Recurrence.every(ofDays(1)), "all")
                .shards(3)
                .then(STEP, "occurrence")));
        duetime.worker()
                .handleBulk(sharded, 10, tasks -> {
                    for (BulkTask<String> task : tasks) {
                        String name = "shard " + task.context().shard().index();
                        task.context()
                                .batch("part")
                                .add(MEMBER, named(name))
                                .then(STEP, Task.of(name))
                                .submit();
                        task.context().followWith(NOTE, Task.of("after " + name));
                    }
                })
                .handle(STEP, (step, context) -> {
                    assertThat(context.batchId().isEmpty()).isEqualTo(step.equals("occurrence"));
                    assertThat(context.scheduleName()).isEmpty();
                    context.batch("next")
                            .add(MEMBER, Task.of("stage of " + step))
                            .submit();
                    context.followWith(NOTE, Task.of("after the step of " + step));
                })
                .start();
        rig.handleMembers().handle(NOTE, (note, context) -> {});

        schedules.trigger("nightly");
        rig.run();

        assertThat(rig.members).hasSize(3 + 3 + 4 + 4).doesNotHaveDuplicates();
        assertThat(duetime.batches().list(null, 100).items())
                .extracting(BatchInfo::state)
                .hasSize(3 + 4)
                .containsOnly(BatchState.COMPLETED);
        schedules.remove("nightly");
        assertOnlyMetaIsLeft();
    }

    private static boolean isFirstRunOfM7(TaskContext context) {
        return context.id().equals("m7") && context.attempt() == 1;
    }

    private static TaskType<String> typeFor(String order) {
        return order.equals("fair") ? MEMBER.fairGroups() : order.equals("ordered") ? MEMBER.orderedGroups() : MEMBER;
    }

    private static Stream<Task<String>> sixtyMembers(String order) {
        return IntStream.range(0, 60).mapToObj(n -> {
            Task<String> task = Task.of("m" + n).id("m" + n).priority(order.equals("ordered") ? 0 : n % 3);
            return order.equals("priorities") ? task : task.group("g" + n % 7);
        });
    }

    /** Apart from what any type in use has, and the list of the workers that shards are spread over. */
    private void assertOnlyMetaIsLeft() {
        Stream.of(ofDays(8), ofMinutes(1)).forEach(rig::advance);
        assertThat(SharedRedis.server()
                        .call("KEYS", "duetime:" + fixture.namespace + ":*")
                        .texts())
                .filteredOn(key -> !key.contains("+registry"))
                .map(key -> key.substring(key.lastIndexOf(':') + 1))
                .isSubsetOf("meta", "callers", "history", "shardWorkers");
    }
}
