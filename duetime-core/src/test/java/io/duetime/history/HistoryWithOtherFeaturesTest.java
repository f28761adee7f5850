package io.duetime.history;

import static io.duetime.TaskEvent.Kind.CANCELLED;
import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.DEAD;
import static io.duetime.TaskEvent.Kind.REPLAYED;
import static io.duetime.TaskEvent.Kind.RETRIED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.RetryPolicy;
import io.duetime.RunRecord;
import io.duetime.Schedule;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Batches, bulks, follow-ups and shards store and end tasks by paths of their own, each of which must be recorded. */
class HistoryWithOtherFeaturesTest {
    private static final TaskType<String> STEP =
            TaskType.of("step", String.class).partitions(4).keepHistory(ofDays(7));
    private static final TaskType<String> REPORT =
            TaskType.of("report", String.class).partitions(2).keepHistory(ofDays(7));

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final List<String> reported = new CopyOnWriteArrayList<>();
    private Duetime duetime;
    private TaskQueue<String> steps;

    @BeforeEach
    void startReporter() {
        duetime = fixture.manual();
        steps = duetime.queue(STEP);
        duetime.worker()
                .handle(REPORT, (payload, context) -> {
                    reported.add(context.id());
                    context.result("sent " + payload);
                })
                .start();
    }

    @Test
    void membersThatRunInBulksKeepTheirOwnAttemptsAndTheirFollowUpsAndTheFinalStepAreRecorded() {
        List<String> ids = IntStream.range(0, 40).mapToObj(i -> "m" + i).toList();
        HandlerOptions options = HandlerOptions.defaults().retry(RetryPolicy.delays(ofMinutes(1)));
        duetime.worker()
                .handleBulk(STEP, 40, options, tasks -> {
                    for (var task : tasks) {
                        task.context().log("at {}", task.payload());
                        task.context()
                                .result(task.payload() + "/" + task.context().attempt());
                        task.context()
                                .followWith(REPORT, Task.of(task.payload()).id(task.payload()));
                    }
                    if (tasks.get(0).context().attempt() == 1) {
                        throw new IOException("the table is locked");
                    }
                })
                .start();
        duetime.batch("b")
                .add(STEP, ids.stream().map(id -> Task.of(id).id(id)))
                .then(REPORT, Task.of("all"))
                .submit();

        fixture.advanceAndRun(duetime, Duration.ZERO);
        fixture.advanceAndRun(duetime, ofMinutes(2));

        for (String id : ids) {
            TaskHistory history = steps.history(id);
            assertTells(history, SCHEDULED, RETRIED, COMPLETED);
            assertThat(history.events().get(1).error().orElseThrow()).contains("the table is locked");
            assertThat(history.events().get(1).run().orElseThrow().log())
                    .map(RunRecord.LogLine::text)
                    .containsExactly("at " + id);
            assertThat(steps.result(id, String.class)).contains(id + "/2");
        }
        assertThat(reported).hasSize(ids.size() + 1);
        reported.forEach(id -> assertTells(duetime.queue(REPORT).history(id), SCHEDULED, COMPLETED));
    }

    @Test
    void aBatchsMembersAreRecordedWhenTheyDieAreReplayedAndAreCancelledWithIt() {
        duetime.worker()
                .handle(STEP, (payload, context) -> {
                    throw TaskSignal.giveUp("refused");
                })
                .start();
        duetime.batch("b")
                .add(
                        STEP,
                        List.of(
                                Task.of("p").id("dies"),
                                Task.of("p").id("waits").after(ofHours(1))))
                .submit();
        fixture.advanceAndRun(duetime, Duration.ZERO);

        duetime.admin().replayAllDead(STEP.name());
        duetime.batches().cancel("b");
        fixture.advanceAndRun(duetime, ofMinutes(1));

        assertTells(steps.history("dies"), SCHEDULED, DEAD, REPLAYED, CANCELLED);
        assertTells(steps.history("waits"), SCHEDULED, CANCELLED);
    }

    @Test
    void aFollowUpsTypeRecordsThoughOnlyTheHandlerEverNamedIt() {
        TaskType<String> later =
                TaskType.of("later", String.class).partitions(8).keepHistory(ofDays(1));
        duetime.worker()
                .handle(
                        STEP,
                        (payload, context) ->
                                context.followWith(later, Task.of("p").id(payload)))
                .start();
        List<String> ids = IntStream.range(0, 20).mapToObj(i -> "f" + i).toList();
        steps.scheduleAll(ids.stream().map(Task::of).toList());

        fixture.advanceAndRun(duetime, Duration.ZERO);

        ids.forEach(id -> assertTells(duetime.admin().queue("later").history(id), SCHEDULED));
    }

    @Test
    void anOccurrenceWithShardsIsUnfinishedUntilItsLastShardEndsHoweverLongThatTakes() {
        AtomicBoolean isBlocked = new AtomicBoolean(true);
        duetime.worker()
                .handle(STEP, (payload, context) -> {
                    if (context.shard().index() == 2 && isBlocked.get()) {
                        throw TaskSignal.snooze(ofDays(10));
                    }
                })
                .start();
        steps.schedules()
                .put(Schedule.of("sync", Recurrence.every(ofDays(365)), "p")
                        .shards(3)
                        .then(REPORT, "all"));
        steps.schedules().trigger("sync");
        fixture.advanceAndRun(duetime, Duration.ZERO);

        fixture.advanceAndRun(duetime, ofDays(8));

        assertThat(steps.schedules().occurrences("sync", 5)).singleElement().satisfies(occurrence -> {
            assertThat(occurrence.isUnfinished()).isTrue();
            assertTells(occurrence, SCHEDULED);
        });

        isBlocked.set(false);
        fixture.advanceAndRun(duetime, ofDays(3));

        assertTells(steps.schedules().occurrences("sync", 5).get(0), SCHEDULED, COMPLETED);
        assertTells(duetime.queue(REPORT).history(reported.get(0)), SCHEDULED, COMPLETED);
    }

    private static void assertTells(TaskHistory history, TaskEvent.Kind... kinds) {
        assertThat(history.events()).map(TaskEvent::kind).as(history.id()).containsExactly(kinds);
        assertThat(history.gaps()).as(history.id()).isEmpty();
    }
}
