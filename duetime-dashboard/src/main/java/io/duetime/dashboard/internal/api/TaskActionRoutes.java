package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.CancelOutcome;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.dashboard.internal.http.Problem;
import java.time.Duration;
import java.util.List;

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
                Route.post(
                                "/api/tasks/run-now",
                                input -> moved(input, scope(input).reschedule(input.text("id"), Duration.ZERO)),
                                "type",
                                "group",
                                "id")
                        .forClients(),
                Route.post("/api/tasks/reschedule", this::reschedule, "type", "group", "id", "at", "afterMillis")
                        .forClients(),
                Route.post("/api/tasks/cancel", this::cancel, "type", "group", "id")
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

    private Outcome reschedule(Input input) {
        String field = input.oneOf("at", "afterMillis").orElseThrow(() -> Problem.badRequest("give at or afterMillis"));
        String id = input.text("id");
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

    private Outcome cancel(Input input) {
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
        return admin.queue(types.one(input));
    }

    record Scheduled(String id, ScheduleOutcome outcome) {
        static Scheduled of(ScheduleResult result) {
            return new Scheduled(result.id(), result.outcome());
        }
    }
}
