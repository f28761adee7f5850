package io.duetime.faults.contract;

import static io.duetime.faults.contract.Contract.SPREAD;
import static io.duetime.faults.contract.Rig.PATIENCE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchBuilder;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskSignal;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.testsupport.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The part of the {@link Contract} on tasks that belong together: batches, follow-ups, shards and bulks. */
abstract class FlowContract {
    private static final TaskType<String> NEXT =
            TaskType.of("next", String.class).partitions(3);
    private static final TaskType<String> STEP = TaskType.of("step", String.class);
    private static final Pattern KEY_OF_A_FLOW =
            Pattern.compile(".*(:\\+batches:.*(?<!:meta)|:(batch\\w+|route\\w+|messages|deliveries|shards))");

    private final Contract setup;
    private final TestClock clock = new TestClock();
    private final Queue<String> ran = new ConcurrentLinkedQueue<>();
    private final Queue<String> steps = new ConcurrentLinkedQueue<>();
    private final Handler<String> noteRun = (text, context) -> ran.add(text);
    private final Handler<String> noteStep = (text, context) -> steps.add(text + " after " + ran.size());

    FlowContract(Contract setup) {
        this.setup = setup;
    }

    @Test
    void anotherInstanceRunsAGrowingBatchAndThenItsFinalStep() {
        setup.live()
                .worker()
                .handle(SPREAD, (text, context) -> context.addToBatch(NEXT, List.of(Task.of(context.id()))))
                .handle(NEXT, noteRun)
                .handle(STEP, noteStep)
                .start();
        Duetime submitter = setup.live();

        assertThat(batchOn(submitter).add(SPREAD, Rig.tasks(12)).submit().added())
                .isEqualTo(12);
        assertThat(batchOn(submitter).add(SPREAD, Rig.tasks(12)).submit().wasAlreadySubmitted())
                .isTrue();

        Rig.until(() -> !steps.isEmpty());
        assertThat(steps).containsExactly("then after 12");
        assertThat(submitter.batches().find("b").orElseThrow())
                .extracting(BatchInfo::state, BatchInfo::total, BatchInfo::completed)
                .containsExactly(BatchState.COMPLETED, 24L, 24L);
    }

    @Test
    void aFailedBatchListsItsDeadCompletesByReplaysAndLeavesNothing() {
        Duetime duetime = setup.manual(clock);
        Set<String> failed = ConcurrentHashMap.newKeySet();
        duetime.worker()
                .handle(SPREAD, (text, context) -> {
                    if (failed.add(context.id())) {
                        throw TaskSignal.giveUp("the first time");
                    }
                    ran.add(text);
                })
                .handle(STEP, noteStep)
                .start();
        batchOn(duetime).thenAfterReplays().add(SPREAD, Rig.tasks(12)).submit();
        duetime.runDue(PATIENCE);
        assertThat(duetime.batches().deadMembers("b", null, 100).items()).hasSize(12);

        duetime.admin().replayAllDead(SPREAD.name());
        duetime.runDue(PATIENCE);

        assertThat(steps).containsExactly("orElse after 0", "then after 12");
        assertNothingIsLeftLater(duetime);
    }

    @Test
    void aCancelledBatchDropsItsMembersAndRunsOrElse() {
        Duetime duetime = setup.manual(clock);
        duetime.worker().handle(SPREAD, noteRun).handle(STEP, noteStep).start();
        batchOn(duetime).add(SPREAD, Rig.tasks(30)).submit();

        assertThat(duetime.batches().cancel("b")).isTrue();
        duetime.runDue(PATIENCE);

        assertThat(steps).containsExactly("orElse after 0");
        assertThat(duetime.batches().list(null, 10).items())
                .singleElement()
                .extracting(BatchInfo::state, BatchInfo::cancelled)
                .containsExactly(BatchState.CANCELLED, 30L);
        assertNothingIsLeftLater(duetime);
    }

    @Test
    void onlyTheRunThatCompletesIsFollowed() {
        Duetime duetime = setup.manual(clock);
        duetime.worker()
                .handle(SPREAD, (text, context) -> {
                    context.followWith(NEXT, Task.of(context.id() + " at attempt " + context.attempt()));
                    if (context.attempt() == 1) {
                        throw TaskSignal.retryAfter(Duration.ZERO);
                    }
                })
                .handle(NEXT, noteRun)
                .start();
        duetime.queue(SPREAD).scheduleAll(Rig.tasks(20));

        duetime.runDue(PATIENCE);

        assertThat(ran).hasSize(20).doesNotHaveDuplicates().allMatch(text -> text.endsWith("attempt 2"));
        assertNothingIsLeftLater(duetime);
    }

    @Test
    void eachOccurrenceRunsAllItsShardsAndThenItsFinalStep() {
        Duetime duetime = setup.manual(clock);
        duetime.worker()
                .handle(
                        SPREAD,
                        (text, context) ->
                                ran.add(context.dueAt() + " " + context.shard().index()))
                .handle(STEP, noteStep)
                .start();
        Schedules<String> schedules = duetime.queue(SPREAD).schedules();
        Recurrence eachMinute =
                Recurrence.every(ofMinutes(1)).startingAt(clock.instant().plus(ofMinutes(1)));
        schedules.putAll(
                List.of(Schedule.of("sharded", eachMinute, "text").shards(4).then(STEP, "then")));

        for (int occurrence = 0; occurrence < 2; occurrence++) {
            clock.advance(ofMinutes(1));
            duetime.runDue(PATIENCE);
        }

        assertThat(ran).doesNotHaveDuplicates();
        assertThat(steps).containsExactly("then after 4", "then after 8");
        schedules.remove("sharded");
        assertNothingIsLeftLater(duetime);
    }

    @Test
    void aBulkIsFilledFromAllPartitionsAndFailsOneTaskAlone() {
        Duetime duetime = setup.manual(clock);
        Queue<Integer> sizes = new ConcurrentLinkedQueue<>();
        duetime.worker()
                .handleBulk(SPREAD, 60, HandlerOptions.defaults().concurrency(1), tasks -> {
                    sizes.add(tasks.size());
                    tasks.stream()
                            .filter(task -> task.context().id().equals("task-7"))
                            .forEach(task -> task.fail(TaskSignal.giveUp("a bad row")));
                })
                .start();
        duetime.queue(SPREAD).scheduleAll(Rig.tasks(60));

        duetime.runDue(PATIENCE);

        assertThat(sizes).containsExactly(60);
        assertThat(Rig.total(duetime, TypeStats.Total.COMPLETED)).isEqualTo(59);
        assertThat(duetime.queue(SPREAD).find("task-7").map(TaskInfo::state)).contains(TaskState.DEAD);
    }

    private static BatchBuilder batchOn(Duetime duetime) {
        return duetime.batch("b").then(STEP, Task.of("then")).orElse(STEP, Task.of("orElse"));
    }

    private void assertNothingIsLeftLater(Duetime duetime) {
        assertThat(keysOfFlows()).isNotEmpty();
        clock.advance(ofDays(8));
        duetime.runDue(PATIENCE);
        assertThat(keysOfFlows()).isEmpty();
    }

    private List<String> keysOfFlows() {
        return setup.topology.masters().stream()
                .flatMap(master -> master.call("KEYS", "duetime:" + setup.rig.namespace() + ":*").texts().stream())
                .filter(KEY_OF_A_FLOW.asMatchPredicate())
                .toList();
    }
}
