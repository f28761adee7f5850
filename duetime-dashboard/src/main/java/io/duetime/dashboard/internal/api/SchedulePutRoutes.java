package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.dashboard.internal.api.ScheduleView.RecurrenceView;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Creates and changes schedules, and tells beforehand when they would fire. */
final class SchedulePutRoutes {
    private static final int HIGHEST_PRIORITY = 9;
    private static final int PREVIEWED_TIMES = 5;

    private final Admin admin;
    private final TypeNames types;

    SchedulePutRoutes(Admin admin, TypeNames types) {
        this.admin = admin;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/schedules/preview", this::preview, fields(List.of("language")))
                        .forClients(),
                Route.post(
                                "/api/schedules/put",
                                this::put,
                                fields(List.of("payload", "payloadText", "payloadBase64", "priority", "onlyIfNew")))
                        .forClients());
    }

    private static String[] fields(List<String> own) {
        return Stream.of(List.of("type", "group", "name"), RecurrenceInput.FIELDS, own)
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    private Preview preview(Input input) {
        Recurrence recurrence = RecurrenceInput.read(input);
        return new Preview(
                RecurrenceView.of(recurrence, ScheduleView.languageOf(input)),
                schedules(input).preview(input.text("name"), recurrence, PREVIEWED_TIMES));
    }

    private Outcome put(Input input) {
        Schedules<byte[]> schedules = schedules(input);
        String name = input.text("name");
        Recurrence recurrence = RecurrenceInput.read(input);
        Optional<ScheduleInfo> stored = schedules.find(name);
        if (input.flag("onlyIfNew") && stored.isPresent()) {
            throw new Problem(Status.CONFLICT, "there is a schedule " + Json.quote(name) + " already")
                    .because("schedule_exists", Map.of("name", name));
        }
        // A put replaces all of a schedule, and a final step's payload cannot be read in order to put it back.
        if (stored.flatMap(ScheduleInfo::finalStepType).isPresent()) {
            throw new Problem(Status.CONFLICT, "the schedule has a final step, so only code can change it")
                    .because("has_final_step", Map.of());
        }
        byte[] payload = input.oneOf("payload", "payloadText", "payloadBase64").isPresent()
                ? TaskReader.payload(input)
                : storedPayload(stored);
        int priority = input.has("priority") ? (int) input.number("priority", 0, HIGHEST_PRIORITY) : 0;
        Schedule<byte[]> schedule = Schedule.of(name, recurrence, payload)
                .priority(priority)
                .shards(stored.map(ScheduleInfo::shards).orElse(1));
        return new Outcome(schedules.putAll(List.of(schedule)).get(0));
    }

    /** Lets someone who may not see a payload edit the recurrence. */
    private static byte[] storedPayload(Optional<ScheduleInfo> stored) {
        return stored.map(ScheduleInfo::payload)
                .orElseThrow(() -> Problem.badRequest("a new schedule needs payload, payloadText or payloadBase64")
                        .because("schedule_gone", Map.of()));
    }

    private Schedules<byte[]> schedules(Input input) {
        return Scope.of(input.acting(admin).queue(types.one(input)), input).schedules();
    }

    record Preview(RecurrenceView recurrence, List<Instant> nextTimes) {}
}
