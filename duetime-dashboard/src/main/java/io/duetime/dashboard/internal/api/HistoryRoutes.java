package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Histories;
import io.duetime.TaskHistory;
import io.duetime.dashboard.internal.api.Disclosure.PayloadView;
import io.duetime.dashboard.internal.api.HistoryView.EventView;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and erases what happened to an id, and reads how a schedule's last occurrences ended. */
final class HistoryRoutes {
    private static final int DEFAULT_OCCURRENCES = 20;
    private static final int MAX_OCCURRENCES = 100;

    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    HistoryRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/tasks/history", this::history, "type", "group", "id")
                        .forClients(),
                Route.get("/api/tasks/result", this::result, "type", "group", "id")
                        .forClients(),
                Route.post("/api/tasks/erase-history", this::erase, "type", "group", "id"),
                Route.get("/api/schedules/occurrences", this::occurrences, "type", "group", "name", "limit")
                        .forClients());
    }

    private HistoryView history(Input input) {
        return HistoryView.of(input.text("type"), histories(input).history(input.text("id")), disclosure);
    }

    private PayloadView result(Input input) {
        String id = input.text("id");
        Histories histories = histories(input);
        if (!histories.history(id).isKept()) {
            throw new Problem(
                    Status.CONFLICT,
                    "the type " + Json.quote(input.text("type")) + " keeps no history, and so no result");
        }
        byte[] result =
                histories.result(id, byte[].class).orElseThrow(() -> Problem.notFound("result of the task", id));
        return disclosure.payload(result, Disclosure.Detail.FULL);
    }

    private Outcome erase(Input input) {
        return new Outcome(histories(input).eraseHistory(input.text("id")) ? Erasure.ERASED : Erasure.UNCHANGED);
    }

    private Occurrences occurrences(Input input) {
        String type = types.one(input);
        String name = input.text("name");
        int limit = input.has("limit") ? (int) input.number("limit", 1, MAX_OCCURRENCES) : DEFAULT_OCCURRENCES;
        if (admin.stats(type).history().isEmpty()) {
            return new Occurrences(false, List.of());
        }
        List<TaskHistory> found = Scope.of(admin.queue(type), input).schedules().occurrences(name, limit);
        return new Occurrences(
                true,
                found.stream()
                        .map(one -> new Occurrence(
                                type, one.id(), one.group().orElse(null), EventView.latestOf(one, disclosure)))
                        .toList());
    }

    private Histories histories(Input input) {
        return Scope.of(admin.queue(types.one(input)), input).histories();
    }

    enum Erasure {
        ERASED,
        UNCHANGED
    }

    record Occurrences(boolean kept, List<Occurrence> items) {}

    record Occurrence(
            String type,
            String id,
            @Nullable String group,
            @Nullable EventView latest) {}
}
