package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.DeadSummary;
import io.duetime.TaskInfo;
import io.duetime.dashboard.internal.http.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds, replays and deletes dead tasks. They go by key, since an id can die more than once. */
final class DeadRoutes {
    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    DeadRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/dead/find", this::find, "type", "key"),
                Route.post(
                        "/api/dead/replay",
                        input -> forEachKey(input, input.acting(admin)::replayDead),
                        "type",
                        "keys"),
                Route.post(
                        "/api/dead/delete",
                        input -> forEachKey(input, (type, key) -> delete(input.acting(admin), type, key)),
                        "type",
                        "keys"),
                Route.post(
                        "/api/dead/replay-all",
                        input -> new Count(input.acting(admin).replayAllDead(types.one(input))),
                        "type"),
                Route.post(
                        "/api/dead/delete-all",
                        input -> new Count(input.acting(admin).deleteAllDead(types.one(input))),
                        "type"));
    }

    private TaskView find(Input input) {
        String type = types.one(input);
        String key = input.text("key");
        TaskInfo task = admin.findDead(type, key).orElseThrow(() -> Problem.notFound("dead task with the key", key));
        return TaskView.of(type, task, disclosure, Disclosure.Detail.FULL);
    }

    private static DeleteOutcome delete(Admin admin, String type, String key) {
        return admin.deleteDead(type, key) ? DeleteOutcome.DELETED : DeleteOutcome.NOT_FOUND;
    }

    private Listing<KeyOutcome> forEachKey(Input input, BiFunction<String, String, Enum<?>> action) {
        String type = types.one(input);
        List<String> keys = input.texts("keys");
        // Read first, so that the answer and the audit log can name the tasks that are then gone.
        Map<String, DeadSummary> dead = new HashMap<>();
        admin.deadTasks(type).withKeys(keys).forEach(one -> dead.put(one.deadKey(), one));
        return Listing.of(keys.stream()
                .map(key -> KeyOutcome.of(key, action.apply(type, key), Optional.ofNullable(dead.get(key))))
                .toList());
    }

    enum DeleteOutcome {
        DELETED,
        NOT_FOUND
    }

    record KeyOutcome(
            String key,
            Enum<?> outcome,
            @Nullable String id,
            @Nullable String group) {
        static KeyOutcome of(String key, Enum<?> outcome, Optional<DeadSummary> dead) {
            return new KeyOutcome(
                    key,
                    outcome,
                    dead.map(DeadSummary::id).orElse(null),
                    dead.flatMap(DeadSummary::group).orElse(null));
        }
    }

    record Count(long count) {}
}
