package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.CancelCondition;
import io.duetime.CancelIfOutcome;
import io.duetime.CancelOutcome;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Schedules, moves and cancels tasks. */
final class TaskActionRoutes {
    private static final int MAX_BULK = 1000;

    private final Admin admin;
    private final TypeNames types;

    TaskActionRoutes(Admin admin, TypeNames types) {
        this.admin = admin;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(
                Route.post("/api/tasks", this::schedule, TaskReader.FIELDS_WITH_TYPE.toArray(String[]::new))
                        .forClients(),
                Route.post("/api/tasks/bulk", this::scheduleAll, "type", "tasks")
                        .forClients(),
                Route.post("/api/tasks/run-now", this::runNow, "type", "group", "id", "version")
                        .forClients(),
                Route.post(
                                "/api/tasks/reschedule",
                                this::reschedule,
                                "type",
                                "group",
                                "id",
                                "version",
                                "at",
                                "afterMillis")
                        .forClients(),
                Route.post("/api/tasks/cancel", this::cancel, "type", "group", "id", "version", "onlyWhileWaiting")
                        .forClients());
    }

    private Scheduled schedule(Input input) {
        Task<byte[]> task = TaskReader.task(input);
        return Scheduled.of(queue(input).schedule(task));
    }

    /** Every task is read and checked before the first is stored, so a 400 means that nothing was. */
    private Listing<Scheduled> scheduleAll(Input input) {
        List<Task<byte[]>> tasks = input.objects("tasks", MAX_BULK, TaskReader.FIELDS, TaskReader::task);
        return Listing.of(
                queue(input).scheduleAll(tasks).stream().map(Scheduled::of).toList());
    }

    private Outcome runNow(Input input) {
        checkVersion(input);
        return moved(input, scope(input).reschedule(input.text("id"), Duration.ZERO));
    }

    private Outcome reschedule(Input input) {
        String field = input.oneOf("at", "afterMillis").orElseThrow(() -> Problem.badRequest("give at or afterMillis"));
        String id = input.text("id");
        checkVersion(input);
        return moved(
                input,
                field.equals("at")
                        ? scope(input).reschedule(id, input.time(field))
                        : scope(input).reschedule(id, input.millis(field, 0)));
    }

    private static Outcome moved(Input input, RescheduleOutcome outcome) {
        if (outcome == RescheduleOutcome.NOT_FOUND) {
            throw Problem.notFound("waiting task", input.text("id"));
        }
        return new Outcome(outcome);
    }

    /** The core moves tasks by id alone, so one that is replaced between this check and the move is still moved. */
    private void checkVersion(Input input) {
        if (input.has("version")
                && scope(input)
                        .find(input.text("id"))
                        .filter(task -> !task.version().equals(input.text("version")))
                        .isPresent()) {
            throw otherVersion();
        }
    }

    private static Problem otherVersion() {
        return new Problem(Status.CONFLICT, "another task has this id now; nothing changed").because("other_version");
    }

    private Outcome cancelIf(Input input, CancelCondition condition) {
        CancelIfOutcome outcome = scope(input).cancelIf(input.text("id"), condition);
        return switch (outcome) {
            case CANCELLED, RUN_CANCELLED -> new Outcome(outcome);
            case RUNNING ->
                throw new Problem(Status.CONFLICT, "the task is running; nothing changed").because("has_started");
            case OTHER_VERSION -> throw otherVersion();
            case NOT_FOUND -> throw Problem.notFound("waiting or running task", input.text("id"));
        };
    }

    private Outcome cancel(Input input) {
        Optional<CancelCondition> version = input.optionalText("version").map(CancelCondition::version);
        if (input.flag("onlyWhileWaiting")) {
            return cancelIf(input, version.map(CancelCondition::andWaiting).orElseGet(CancelCondition::waiting));
        } else if (version.isPresent()) {
            return cancelIf(input, version.get());
        }
        CancelOutcome outcome = scope(input).cancel(input.text("id"));
        if (outcome == CancelOutcome.NOT_FOUND) {
            throw Problem.notFound("waiting or running task", input.text("id"));
        }
        return new Outcome(outcome);
    }

    private Scope scope(Input input) {
        return Scope.of(queue(input), input);
    }

    private TaskQueue<byte[]> queue(Input input) {
        return input.acting(admin).queue(types.one(input));
    }

    record Scheduled(String id, ScheduleOutcome outcome) {
        static Scheduled of(ScheduleResult result) {
            return new Scheduled(result.id(), result.outcome());
        }
    }
}
