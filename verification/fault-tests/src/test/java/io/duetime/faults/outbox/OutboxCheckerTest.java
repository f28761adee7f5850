package io.duetime.faults.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each test spoils one thing in a faultless run, which the checker must notice. */
class OutboxCheckerTest {
    private final Entry replacement = new Entry("new", Entry.Action.REPLACE, "a", 1);
    private final Entry move = new Entry("move", Entry.Action.RESCHEDULE, "a", 2);
    private final Entry cancelled = new Entry("cancelled", Entry.Action.SCHEDULE, "b", 0);
    private final List<Entry> committed = List.of(
            new Entry("plain", Entry.Action.PLAIN, "", 0),
            new Entry("second", Entry.Action.ORDERED, "g", 1),
            new Entry("first", Entry.Action.ORDERED, "g", 0),
            move,
            replacement,
            new Entry("old", Entry.Action.SCHEDULE, "a", 0),
            cancelled,
            new Entry("dropped, as its id is in use", Entry.Action.SCHEDULE, "b", 1),
            new Entry("cancel", Entry.Action.CANCEL, "b", 2));
    private final Map<String, Evidence.Waiting> keyed =
            new HashMap<>(Map.of("a/0", new Evidence.Waiting("new", move.dueAt())));
    private List<String> runs = List.of("first", "plain", "second");
    private long stored = 6;
    private long rowsLeft;
    private long markersLeft;

    @Test
    void aFaultlessRunPassesAlsoIfATaskRanAgain() {
        assertThat(breaches()).isEmpty();
        runs = List.of("first", "first", "plain", "second", "plain");
        assertThat(breaches()).isEmpty();
    }

    @Test
    void aCommittedTaskThatNeverRan() {
        runs = List.of("first", "second");
        assertThat(breaches()).containsExactly(Checker.Breach.LOST);
    }

    @Test
    void aRunOfATaskThatWasRolledBack() {
        runs = List.of("first", "plain", "second", "rolled back");
        assertThat(breaches()).containsExactly(Checker.Breach.NOT_COMMITTED);
    }

    @Test
    void aRowThatWasAppliedTwice() {
        stored++;
        assertThat(breaches()).containsExactly(Checker.Breach.NOT_ONCE);
    }

    @Test
    void aGroupOutOfOrder() {
        runs = List.of("second", "first", "plain");
        assertThat(breaches()).containsExactly(Checker.Breach.OUT_OF_ORDER);
    }

    @Test
    void aCancelThatWasUndone() {
        keyed.put(cancelled.id(), new Evidence.Waiting(cancelled.token(), cancelled.dueAt()));
        assertThat(breaches()).containsExactly(Checker.Breach.WRONG_STATE_OF_ID);
    }

    @Test
    void anIdWithAnOlderPayloadOrTimeOrWithoutItsTask() {
        keyed.put("a/0", new Evidence.Waiting("old", move.dueAt()));
        assertThat(breaches()).containsExactly(Checker.Breach.WRONG_STATE_OF_ID);
        keyed.put("a/0", new Evidence.Waiting("new", replacement.dueAt()));
        assertThat(breaches()).containsExactly(Checker.Breach.WRONG_STATE_OF_ID);
        keyed.clear();
        assertThat(breaches()).containsExactly(Checker.Breach.WRONG_STATE_OF_ID);
    }

    @Test
    void aRowThatStays() {
        rowsLeft = 1;
        assertThat(breaches()).containsExactly(Checker.Breach.LEFT_OVER);
    }

    @Test
    void aMarkerThatStays() {
        markersLeft = 1;
        assertThat(breaches()).containsExactly(Checker.Breach.LEFT_OVER);
    }

    private List<Checker.Breach> breaches() {
        return Checker.check(new Evidence(committed, runs, keyed, stored, rowsLeft, markersLeft)).stream()
                .map(Checker.Violation::breach)
                .toList();
    }
}
