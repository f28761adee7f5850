package io.duetime.faults.run;

import static io.duetime.TaskEvent.Kind.CANCELLED;
import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.DEAD;
import static io.duetime.TaskEvent.Kind.RETRIED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static io.duetime.faults.run.FlowType.FINAL_STEP;
import static io.duetime.faults.run.FlowType.FOLLOW_UP;
import static io.duetime.faults.run.FlowType.MEMBER;
import static io.duetime.faults.run.FlowType.SHARD;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.BatchState;
import io.duetime.RunOutcome;
import io.duetime.TaskEvent;
import io.duetime.faults.run.Piece.Act;
import io.duetime.faults.run.Violation.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test plants one fault in the journals of flows that went well. A task's id is its parent and its name. */
class FlowCheckerTest {
    private final List<Event> events = new ArrayList<>();

    @BeforeEach
    void allGoesWell() {
        events.add(new FlowEvent.Submit("good", 2));
        events.add(new FlowEvent.Submit("good", 2));
        run(MEMBER, "good", "a", Act.FOLLOW_AND_FAIL_ONCE, 5, RunOutcome.RETRIED);
        completes(MEMBER, "good", "a", Act.FOLLOW_AND_FAIL_ONCE, 10);
        completes(MEMBER, "good", "b", Act.COMPLETE, 20);
        completes(FOLLOW_UP, "good/a@10", "follow-up", Act.COMPLETE, 40);
        completes(FINAL_STEP, "good", Piece.THEN, Act.COMPLETE, 30);
        events.add(new FlowEvent.Counts("good", BatchState.COMPLETED, 2, 2, 0, 0));

        events.add(new FlowEvent.Submit("bad", 1));
        run(MEMBER, "bad", "a", Act.FOLLOW_AND_DIE, 10, RunOutcome.DEAD);
        history(MEMBER, "bad/a", "", SCHEDULED, DEAD);
        completes(FINAL_STEP, "bad", Piece.OR_ELSE, Act.COMPLETE, 30);
        events.add(new FlowEvent.Counts("bad", BatchState.FAILED, 1, 0, 1, 0));

        events.add(new FlowEvent.Submit("stopped", 3));
        events.add(new FlowEvent.CancelBatch("stopped"));
        run(MEMBER, "stopped", "a", Act.FOLLOW, 50, RunOutcome.CANCELLED);
        history(MEMBER, "stopped/a", "", SCHEDULED, CANCELLED);
        completes(FINAL_STEP, "stopped", Piece.OR_ELSE, Act.COMPLETE, 30);
        events.add(new FlowEvent.Counts("stopped", BatchState.CANCELLED, 3, 0, 0, 3));

        events.add(new FlowEvent.Occurrence("noon", 2, true));
        events.add(new FlowEvent.Occurrence("unconfirmed", 2, false));
        completes(SHARD, "noon", "0", Act.COMPLETE, 10);
        completes(SHARD, "noon", "1", Act.COMPLETE, 20);
        completes(FINAL_STEP, "noon", Piece.THEN, Act.COMPLETE, 30);

        events.add(new FlowEvent.Bulk(List.of("a", "b")));
    }

    @Test
    void acceptsFlowsThatWentWellAlsoFromAFile(@TempDir Path directory) throws IOException {
        try (Journal journal = new Journal(directory, "process")) {
            events.forEach(journal::add);
        }
        assertThat(Journal.readAll(directory)).isEqualTo(events);
        finds();
    }

    @ParameterizedTest
    @ValueSource(strings = {"good/then", "bad/orElse", "stopped/orElse", "noon/then"})
    void findsAMissingFinalStep(String step) {
        forget(step);
        finds(Kind.STEP_NOT_ONCE);
    }

    @Test
    void findsBothFinalSteps() {
        completes(FINAL_STEP, "good", Piece.OR_ELSE, Act.COMPLETE, 40);
        finds(Kind.STEP_NOT_ONCE);
    }

    @Test
    void findsTheWrongFinalStep() {
        forget("bad/orElse");
        completes(FINAL_STEP, "bad", Piece.THEN, Act.COMPLETE, 40);
        finds(Kind.STEP_NOT_ONCE);
    }

    @Test
    void findsAFinalStepThatCompletedTwice() {
        completes(FINAL_STEP, "good", Piece.THEN, Act.COMPLETE, 40);
        finds(Kind.STEP_NOT_ONCE);
    }

    @Test
    void acceptsAFinalStepThatRanAgainAfterItsLeaseWasLost() {
        run(FINAL_STEP, "good", Piece.THEN, Act.COMPLETE, 25, RunOutcome.LOST);
        finds();
    }

    @ParameterizedTest
    @CsvSource({"good, then, 15", "noon, then, 15", "bad, orElse, 5"})
    void findsAFinalStepBeforeTheLastEnd(String parent, String step, long at) {
        run(FINAL_STEP, parent, step, Act.COMPLETE, at, RunOutcome.LOST);
        finds(Kind.EARLY_STEP);
    }

    @Test
    void findsAFinalStepAfterARunWhoseCompletionDidNotCount() {
        forget("good/b");
        run(MEMBER, "good", "b", Act.COMPLETE, 20, RunOutcome.LOST);
        completes(MEMBER, "good", "b", Act.COMPLETE, 35);
        finds(Kind.EARLY_STEP);
    }

    @ParameterizedTest
    @CsvSource({"COMPLETED, 3, 3, 0, 0", "COMPLETED, 2, 1, 0, 1", "COMPLETED, 2, 2, 1, 0", "RUNNING, 2, 2, 0, 0"})
    void findsWrongCounts(BatchState state, long total, long completed, long dead, long cancelled) {
        events.add(new FlowEvent.Counts("good", state, total, completed, dead, cancelled));
        finds(Kind.WRONG_COUNTS);
    }

    @Test
    void findsABatchThatRedisDoesNotKnow() {
        events.removeIf(event ->
                event instanceof FlowEvent.Counts counts && counts.batch().equals("good"));
        finds(Kind.WRONG_COUNTS);
    }

    @Test
    void findsALostMemberThoughTheCountsAddUp() {
        forget("bad/a");
        events.add(new FlowEvent.Counts("bad", BatchState.FAILED, 1, 0, 0, 1));
        finds(Kind.MEMBER_NOT_ONCE);
    }

    @Test
    void findsAMemberThatARepeatedSubmitAddedAgain() {
        history(MEMBER, "good/b", "good/b@20", SCHEDULED, COMPLETED, SCHEDULED, COMPLETED);
        finds(Kind.MEMBER_NOT_ONCE);
    }

    @Test
    void findsAMissingShard() {
        forget("noon/1");
        finds(Kind.SHARD_NOT_ONCE);
    }

    @Test
    void findsAMissingOccurrence() {
        events.add(new FlowEvent.Occurrence("evening", 2, true));
        finds(Kind.STEP_NOT_ONCE, Kind.SHARD_NOT_ONCE);
    }

    @Test
    void findsAnUnconfirmedOccurrenceThatRanInPart() {
        completes(SHARD, "unconfirmed", "0", Act.COMPLETE, 10);
        finds(Kind.STEP_NOT_ONCE, Kind.SHARD_NOT_ONCE);
    }

    @Test
    void findsALostFollowUp() {
        forget("good/a@10/follow-up");
        finds(Kind.FOLLOW_UP_NOT_ONCE);
    }

    @Test
    void findsAFollowUpThatWasDeliveredTwice() {
        history(FOLLOW_UP, "good/a@10/follow-up", "good/a@10/follow-up@40", SCHEDULED, COMPLETED, SCHEDULED, COMPLETED);
        finds(Kind.FOLLOW_UP_NOT_ONCE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"good/a@5", "bad/a@10", "stopped/a@50"})
    void findsAFollowUpOfARunThatFailedDiedOrWasCancelled(String run) {
        completes(FOLLOW_UP, run, "follow-up", Act.COMPLETE, 60);
        finds(Kind.UNEARNED_FOLLOW_UP);
    }

    @Test
    void findsABulkThatIsTooLargeOrHasATaskTwice() {
        events.add(new FlowEvent.Bulk(List.of("a", "a")));
        events.add(new FlowEvent.Bulk(IntStream.rangeClosed(0, FlowType.BULK_SIZE)
                .mapToObj(String::valueOf)
                .toList()));
        finds(Kind.WRONG_BULK, Kind.WRONG_BULK);
    }

    @Test
    void findsAHistoryWithoutItsStartOrItsEnd() {
        history(MEMBER, "good/b", "good/b@20", COMPLETED);
        history(MEMBER, "stopped/a", "", SCHEDULED, RETRIED);
        finds(Kind.EARLY_STEP, Kind.WRONG_HISTORY, Kind.WRONG_HISTORY);
    }

    @Test
    void findsTheResultOfARunThatLostItsLease() {
        run(MEMBER, "good", "b", Act.COMPLETE, 15, RunOutcome.LOST);
        history(MEMBER, "good/b", "good/b@15", SCHEDULED, COMPLETED);
        finds(Kind.WRONG_HISTORY);
    }

    private void completes(FlowType type, String parent, String name, Act act, long at) {
        String run = run(type, parent, name, act, at, RunOutcome.COMPLETED);
        history(type, parent + "/" + name, run, SCHEDULED, COMPLETED);
    }

    private String run(FlowType type, String parent, String name, Act act, long at, RunOutcome outcome) {
        String id = parent + "/" + name;
        String run = id + "@" + at;
        events.add(new FlowEvent.Begin(run, new FlowEvent.TaskKey(type, id), new Piece(parent, name, 1, act), at));
        events.add(new FlowEvent.Finish(run, outcome == RunOutcome.RETRIED || outcome == RunOutcome.DEAD, at + 1));
        events.add(new FlowEvent.Outcome(run, outcome));
        return run;
    }

    /** Takes the place of an earlier history of this task. */
    private void history(FlowType type, String id, String countedRun, TaskEvent.Kind... kinds) {
        events.add(new FlowEvent.Recorded(new FlowEvent.TaskKey(type, id), List.of(kinds), false, countedRun));
    }

    private void forget(String id) {
        events.removeIf(event ->
                event instanceof FlowEvent.Begin begin && begin.task().id().equals(id));
    }

    private void finds(Kind... kinds) {
        assertThat(Checker.check(new Journals(events, Duration.ofSeconds(2))))
                .extracting(Violation::kind)
                .containsExactly(kinds);
    }
}
