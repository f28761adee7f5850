package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Page;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.dashboard.internal.api.Disclosure.Detail;
import io.duetime.dashboard.internal.http.Problem;
import java.util.List;
import java.util.Optional;

/** Lists and finds tasks. */
final class TaskRoutes {
    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    TaskRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/tasks", this::list, "type", "state", "cursor", "limit"),
                Route.get("/api/tasks/find", this::find, "type", "id"),
                Route.get("/api/tasks/search", this::search, "id"));
    }

    private Listing<TaskView> list(Input input) {
        String type = types.one(input);
        TaskState state = input.has("state") ? input.choice("state", TaskState.class) : TaskState.WAITING;
        Page<TaskInfo> page =
                admin.list(type, state, input.optionalText("cursor").orElse(null), input.pageSize());
        return new Listing<>(
                page.items().stream()
                        .map(task -> TaskView.of(type, task, disclosure, Detail.PREVIEW))
                        .toList(),
                page.next().orElse(null));
    }

    private TaskView find(Input input) {
        String id = input.text("id");
        return find(types.one(input), id, Detail.FULL).orElseThrow(() -> Problem.notFound("task", id));
    }

    private Optional<TaskView> find(String type, String id, Detail detail) {
        return admin.queue(type).find(id).map(task -> TaskView.of(type, task, disclosure, detail));
    }

    private Listing<TaskView> search(Input input) {
        String id = input.text("id");
        return Listing.of(types.readEach(admin.types(), type -> find(type, id, Detail.PREVIEW)).stream()
                .flatMap(Optional::stream)
                .toList());
    }
}
