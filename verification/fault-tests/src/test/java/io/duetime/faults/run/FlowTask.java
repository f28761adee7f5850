package io.duetime.faults.run;

import io.duetime.RunOutcome;
import io.duetime.TaskEvent;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A flow's task that has begun: its runs as the workers journalled them, and its history as Redis kept it. */
record FlowTask(List<FlowTask.Attempt> runs, FlowEvent.Recorded history) {

    record Attempt(FlowEvent.Begin begin, Optional<FlowEvent.Finish> finish, Optional<RunOutcome> outcome) {
        String name() {
            return begin.run();
        }

        boolean didTheWork() {
            return finish.filter(end -> !end.failed()).isPresent();
        }

        boolean wasToldCompleted() {
            return outcome.equals(Optional.of(RunOutcome.COMPLETED));
        }
    }

    FlowType type() {
        return history.task().type();
    }

    Piece piece() {
        return runs.get(0).begin().piece();
    }

    long beganAt() {
        return runs.stream().mapToLong(run -> run.begin().at()).min().orElseThrow();
    }

    /** The run that completed it. */
    Optional<Attempt> countedRun() {
        return runs.stream()
                .filter(run -> run.name().equals(history.countedRun()) && run.didTheWork())
                .findFirst();
    }

    boolean has(TaskEvent.Kind event) {
        return history.events().contains(event);
    }

    /** Tells whether the run that ended it, or for a dead task any run, finished before this time. */
    boolean endedBefore(long time) {
        return (has(TaskEvent.Kind.DEAD) ? runs.stream() : countedRun().stream())
                .flatMap(run -> run.finish().stream())
                .anyMatch(finish -> finish.at() < time);
    }

    /** A failover can take the first scheduling out of the history, but not out of the workers' journals. */
    long timesScheduled() {
        long completions = type() == FlowType.FOLLOW_UP
                ? 0
                : runs.stream().filter(Attempt::wasToldCompleted).count();
        return Math.max(completions, Collections.frequency(history.events(), TaskEvent.Kind.SCHEDULED));
    }
}
