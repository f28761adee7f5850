package io.duetime.test;

import io.duetime.GroupBlock;
import io.duetime.RunOutcome;
import io.duetime.RunRecord;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/**
 * Assertions on one task. Each reads Redis anew.
 *
 * @param <T> the payload type
 */
public final class TaskAssert<T> {
    private final StoredTasks<T> tasks;
    private final Optional<String> group;
    private final String id;
    private final RunLog runs;
    private final Clock clock;

    TaskAssert(StoredTasks<T> tasks, Optional<String> group, String id, RunLog runs, Clock clock) {
        this.tasks = tasks;
        this.group = group;
        this.id = id;
        this.runs = runs;
        this.clock = clock;
    }

    /** Checks that the task waits, whether for its time or for a retry. */
    public TaskAssert<T> isWaiting() {
        stored("to be waiting", task -> task.state() == TaskState.WAITING);
        return this;
    }

    /** Checks that the task waits and may next start at this time. */
    public TaskAssert<T> isDueAt(Instant time) {
        stored(
                "to be due at " + time,
                task -> task.nextRunAt().equals(Optional.of(time.truncatedTo(ChronoUnit.MICROS))));
        return this;
    }

    /** Checks that the task waits and may next start this long from the test's now. */
    public TaskAssert<T> isDueIn(Duration delay) {
        return isDueAt(clock.instant().plus(delay));
    }

    /** Checks that the task is waiting or dead, and that its decoded payload equals this one. */
    public TaskAssert<T> hasPayload(T expected) {
        T actual = tasks.payload(stored("to have a payload", task -> task.state() != TaskState.COMPLETED));
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionFailedError(
                    subject() + "to have the payload " + expected + ", but it has " + actual, expected, actual);
        }
        return this;
    }

    /** Checks that the task is waiting, running or dead, and has this priority. */
    public TaskAssert<T> hasPriority(int priority) {
        stored("to have priority " + priority, task -> task.priority() == priority);
        return this;
    }

    /** Checks that the task is due, and that its group holds it back for this reason. */
    public TaskAssert<T> isBlockedBy(GroupBlock reason) {
        stored("to be blocked by " + reason, task -> task.blockedBy().equals(Optional.of(reason)));
        return this;
    }

    public TaskAssert<T> isDead() {
        stored("to be dead", task -> task.state() == TaskState.DEAD);
        return this;
    }

    /** Checks that the latest failure, with its stack trace, contains this text. */
    public TaskAssert<T> hasErrorContaining(String text) {
        stored(
                "to have an error that contains \"" + text + "\"",
                task -> task.lastError().orElse("").contains(text));
        return this;
    }

    /** Checks that the latest run of this id in this test completed. */
    public TaskAssert<T> hasCompleted() {
        List<RunOutcome> outcomes = outcomes();
        return expect(
                "to have completed", !outcomes.isEmpty() && outcomes.get(outcomes.size() - 1) == RunOutcome.COMPLETED);
    }

    /** Checks how all runs of this id in this test ended, in order. With no arguments, it has never run. */
    public TaskAssert<T> hasRuns(RunOutcome... outcomes) {
        return expect("to have the runs " + List.of(outcomes), outcomes().equals(List.of(outcomes)));
    }

    /** Checks that the id is unknown: never scheduled, cancelled, or completed and not kept. */
    public TaskAssert<T> isAbsent() {
        return expect("to be absent", tasks.find(group, id).isEmpty());
    }

    /** Checks the kinds of all events in the id's history, in order. The type needs {@code keepHistory}. */
    public TaskAssert<T> hasHistory(TaskEvent.Kind... kinds) {
        List<TaskEvent.Kind> actual =
                history().events().stream().map(TaskEvent::kind).toList();
        return expect("to have the history " + List.of(kinds) + " and not " + actual, actual.equals(List.of(kinds)));
    }

    /** Checks that the latest task of this id has completed with a result that, read as this one's class, equals it. */
    public TaskAssert<T> hasResult(Object expected) {
        String ending = history().latest().map(Object::toString).orElse("no event");
        Class<?> type = Stream.<Class<?>>of(List.class, Set.class, Map.class)
                .filter(collection -> collection.isInstance(expected))
                .findFirst()
                .orElse(expected.getClass());
        Object actual = tasks.histories(group)
                .result(id, type)
                .orElseThrow(() -> failure("to have a result (its history ends with " + ending + ")"));
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionFailedError(
                    subject() + "to have the result " + expected + ", but it has " + actual, expected, actual);
        }
        return this;
    }

    /** Checks that a line which some run of this id has logged contains this text. */
    public TaskAssert<T> hasLogContaining(String text) {
        List<String> lines = history().events().stream()
                .flatMap(event -> event.run().stream())
                .flatMap(run -> run.log().stream())
                .map(RunRecord.LogLine::text)
                .toList();
        return expect(
                "to have logged \"" + text + "\" among " + lines, lines.stream().anyMatch(line -> line.contains(text)));
    }

    private TaskHistory history() {
        TaskHistory history = tasks.histories(group).history(id);
        if (!history.isKept()) {
            throw new AssertionFailedError(subject() + "to have a history, but its type has no keepHistory");
        }
        return history;
    }

    private List<RunOutcome> outcomes() {
        return runs.outcomes(tasks.type(), group, id);
    }

    private TaskInfo stored(String expectation, Predicate<TaskInfo> check) {
        return tasks.find(group, id).filter(check).orElseThrow(() -> failure(expectation));
    }

    private TaskAssert<T> expect(String expectation, boolean holds) {
        if (!holds) {
            throw failure(expectation);
        }
        return this;
    }

    private AssertionFailedError failure(String expectation) {
        String state = tasks.find(group, id)
                .map(StoredTasks::describe)
                .orElseGet(() -> "is absent; of its type:" + tasks.describeAll());
        return new AssertionFailedError(subject() + expectation + ", but at " + clock.instant() + ", after the runs "
                + outcomes() + ", it " + state);
    }

    private String subject() {
        return "expected " + tasks.type() + " task " + id
                + group.map(name -> " in group " + name).orElse("") + " ";
    }
}
