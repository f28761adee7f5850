package io.duetime.test;

import io.duetime.RunListener;
import io.duetime.RunOutcome;
import io.duetime.TaskContext;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** How each run of a test ended, since a completed task leaves no record in Redis. */
final class RunLog implements RunListener {
    private record Run(String type, String id, RunOutcome outcome) {}

    private final Queue<Run> runs = new ConcurrentLinkedQueue<>();

    @Override
    public void onEnd(TaskContext context, RunOutcome outcome, Duration runTime) {
        runs.add(new Run(context.type(), context.id(), outcome));
    }

    List<RunOutcome> outcomes(String type, String id) {
        return runs.stream()
                .filter(run -> run.type().equals(type) && run.id().equals(id))
                .map(Run::outcome)
                .toList();
    }

    long count(String type, RunOutcome outcome) {
        return runs.stream()
                .filter(run -> run.type().equals(type) && run.outcome() == outcome)
                .count();
    }

    void clear() {
        runs.clear();
    }
}
