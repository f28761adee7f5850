package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Admin;
import io.duetime.CancelOutcome;
import io.duetime.PayloadCodec;
import io.duetime.RescheduleOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.dashboard.internal.http.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Schedules, moves and cancels tasks. */
final class TaskActionRoutes {
    private static final int HIGHEST_PRIORITY = 9;

    private final Admin admin;
    private final TypeNames types;

    TaskActionRoutes(Admin admin, TypeNames types) {
        this.admin = admin;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(
                Route.post(
                                "/api/tasks",
                                this::schedule,
                                "type",
                                "id",
                                "payload",
                                "payloadText",
                                "payloadBase64",
                                "at",
                                "afterMillis",
                                "expiresAt",
                                "replacing",
                                "headers",
                                "group",
                                "priority",
                                "quietMillis",
                                "longestWaitMillis")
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
        Task<byte[]> task = Task.of(payload(input));
        if (input.has("id")) {
            task = task.id(input.text("id"));
        }
        if (input.oneOf("at", "afterMillis").isPresent()) {
            task = input.has("at") ? task.at(input.time("at")) : task.after(input.millis("afterMillis", 0));
        }
        if (input.has("expiresAt")) {
            task = task.expiresAt(input.time("expiresAt"));
        }
        if (input.has("group")) {
            task = task.group(input.text("group"));
        }
        if (input.has("priority")) {
            task = task.priority((int) input.number("priority", 0, HIGHEST_PRIORITY));
        }
        if (input.has("quietMillis") || input.has("longestWaitMillis")) {
            task = task.debounce(input.millis("quietMillis", 1), input.millis("longestWaitMillis", 1));
        }
        if (input.flag("replacing")) {
            task = task.replacing();
        }
        for (Map.Entry<String, String> header : input.optionalMap("headers").entrySet()) {
            task = task.header(header.getKey(), header.getValue());
        }
        ScheduleResult result = queue(input).schedule(task);
        return new Scheduled(result.id(), result.outcome());
    }

    private static byte[] payload(Input input) {
        String field = input.oneOf("payload", "payloadText", "payloadBase64")
                .orElseThrow(() -> Problem.badRequest("give payload, payloadText or payloadBase64"));
        try {
            return switch (field) {
                case "payload" -> input.source(field).getBytes(UTF_8);
                case "payloadText" -> PayloadCodec.text().encode(input.text(field), String.class);
                default -> Base64.getDecoder().decode(input.text(field).replaceAll("\\s", ""));
            };
        } catch (IOException | IllegalArgumentException e) {
            throw Problem.badRequest(field + " cannot be read: " + e.getMessage());
        }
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

    record Scheduled(String id, ScheduleOutcome outcome) {}
}
