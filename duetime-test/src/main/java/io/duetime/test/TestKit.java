package io.duetime.test;

import io.duetime.Duetime;
import io.duetime.TaskType;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves the clock of a {@link Duetime} under test, runs its tasks and checks them. Nothing runs except during a call
 * of {@link #runDue}, {@link #advance} or {@link #advanceTo}. For use by one thread at a time.
 *
 * <p>Handlers run on the workers' threads. What they throw is retried, as in production, and does not fail the test.
 */
public final class TestKit {
    private final TestClock clock;
    private final Duration runTimeout;
    private final Function<TestKit, Duetime> source;
    private final RunLog runs = new RunLog();
    private final Stops stops = new Stops();
    private @Nullable Duetime duetime;

    TestKit(Instant start, Duration runTimeout, Function<TestKit, Duetime> source) {
        this.clock = new TestClock(start);
        this.runTimeout = runTimeout;
        this.source = source;
    }

    /** Returns the instance under test. */
    public Duetime duetime() {
        if (duetime == null) {
            duetime = source.apply(this);
        }
        return duetime;
    }

    /** Returns the test's clock, in UTC, for application code that reads the time. */
    public Clock clock() {
        return clock;
    }

    public Instant now() {
        return clock.instant();
    }

    /**
     * Runs all that is due, including what those runs make due, and returns when the handlers have finished.
     *
     * @throws io.duetime.DuetimeException if they are still busy after the run time-out
     */
    public void runDue() {
        stops.visit(now());
        OpenBatches.applyDeadlines(duetime().batches(), now());
        duetime().runDue(runTimeout);
    }

    /** Lets this much time pass. Each task, retry and occurrence on the way runs at its own time. */
    public void advance(Duration duration) {
        advanceTo(now().plus(duration));
    }

    /** Like {@link #advance}, up to and including this time. */
    public void advanceTo(Instant time) {
        Instant end = notPast(time);
        runDue();
        while (now().isBefore(end)) {
            clock.set(stops.next(duetime(), now()).filter(end::isAfter).orElse(end));
            runDue();
        }
    }

    /** Moves the clock and runs nothing, as if the application were down for this long. */
    public void skip(Duration duration) {
        clock.set(notPast(now().plus(duration)));
    }

    /** Begins assertions on the tasks of a type. */
    public <T> QueueAssert<T> assertQueue(TaskType<T> type) {
        return new QueueAssert<>(new StoredTasks<>(duetime(), type), runs);
    }

    /** Begins assertions on one task. */
    public <T> TaskAssert<T> assertTask(TaskType<T> type, String id) {
        return new TaskAssert<>(new StoredTasks<>(duetime(), type), Optional.empty(), id, runs, clock);
    }

    /** Begins assertions on one task of a group. */
    public <T> TaskAssert<T> assertTask(TaskType<T> type, String group, String id) {
        return new TaskAssert<>(new StoredTasks<>(duetime(), type), Optional.of(group), id, runs, clock);
    }

    /** Begins assertions on a batch. */
    public BatchAssert assertBatch(String id) {
        return new BatchAssert(duetime().batches(), id);
    }

    /** Returns the payloads of a type's waiting tasks, earliest first. */
    public <T> List<T> waitingPayloads(TaskType<T> type) {
        return new StoredTasks<>(duetime(), type).waitingPayloads();
    }

    Duetime.Builder takeOver(Duetime.Builder builder) {
        return builder.testClock(clock).manualRuns().listener(runs);
    }

    void startOver(Instant start) {
        clock.set(start);
        runs.clear();
        stops.clear();
    }

    private Instant notPast(Instant time) {
        if (time.isBefore(now())) {
            throw new IllegalArgumentException("the clock cannot go back from " + now() + " to " + time);
        }
        return time.truncatedTo(ChronoUnit.MICROS);
    }
}
