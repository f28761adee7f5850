package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.GroupInfo;
import io.duetime.Page;
import io.duetime.TaskGroup;
import io.duetime.dashboard.internal.api.DeadRoutes.Count;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Lists, pauses, limits and empties the groups of a type. */
final class GroupRoutes {
    private final Admin admin;
    private final TypeNames types;

    GroupRoutes(Admin admin, TypeNames types) {
        this.admin = admin;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/groups", this::list, "type", "cursor", "limit"),
                Route.get("/api/groups/find", input -> view(input, group(input)), "type", "group"),
                Route.post("/api/groups/pause", this::pause, "type", "group", "until", "forMillis"),
                Route.post("/api/groups/resume", input -> change(input, TaskGroup::resume), "type", "group"),
                Route.post(
                        "/api/groups/set-limits",
                        input -> change(input, group -> group.limits(input.limits())),
                        "type",
                        "group",
                        "rate",
                        "ratePeriodMillis",
                        "concurrency"),
                Route.post("/api/groups/reset-limits", input -> change(input, TaskGroup::resetLimits), "type", "group"),
                Route.post("/api/groups/cancel-all", this::cancelAll, "type", "group", "atMost"));
    }

    private Listing<GroupView> list(Input input) {
        String type = types.one(input);
        Page<GroupInfo> page =
                admin.queue(type).groups(input.optionalText("cursor").orElse(null), input.pageSize());
        return new Listing<>(
                page.items().stream().map(group -> GroupView.of(type, group)).toList(),
                page.next().orElse(null));
    }

    private GroupView pause(Input input) {
        return change(input, group -> {
            if (input.oneOf("until", "forMillis").isEmpty()) {
                group.pause();
            } else if (input.has("until")) {
                group.pause(input.time("until"));
            } else {
                group.pause(input.millis("forMillis", 1));
            }
        });
    }

    private Count cancelAll(Input input) {
        TaskGroup<byte[]> group = group(input);
        if (input.has("atMost")) {
            GroupInfo counts = group.counts();
            long tasks = counts.waiting() + counts.running();
            if (tasks > input.number("atMost", 0, Long.MAX_VALUE)) {
                throw new Problem(
                                Status.CONFLICT,
                                "the group has " + tasks + " tasks, which is more than atMost; nothing changed")
                        .because("more_tasks", Map.of("now", tasks));
            }
        }
        return new Count(group.cancelAll());
    }

    private GroupView change(Input input, Consumer<TaskGroup<byte[]>> change) {
        TaskGroup<byte[]> group = group(input);
        change.accept(group);
        return view(input, group);
    }

    private static GroupView view(Input input, TaskGroup<byte[]> group) {
        return GroupView.of(input.text("type"), group.counts());
    }

    private TaskGroup<byte[]> group(Input input) {
        return input.acting(admin).queue(types.one(input)).group(input.text("group"));
    }
}
