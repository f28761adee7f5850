package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Page;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.TypeStats;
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
                Route.get("/api/tasks", this::list, "type", "group", "state", "cursor", "limit")
                        .forClients(),
                Route.get("/api/tasks/find", this::find, "type", "group", "id").forClients(),
                Route.get("/api/tasks/search", this::search, "group", "id").forClientsAcrossTypes());
    }

    private Listing<TaskView> list(Input input) {
        String type = types.one(input);
        TaskState state = input.has("state") ? input.choice("state", TaskState.class) : TaskState.WAITING;
        String cursor = input.optionalText("cursor").orElse(null);
        if (input.has("group") && state != TaskState.WAITING) {
            throw Problem.badRequest("only the waiting tasks of a group can be listed");
        }
        Page<TaskInfo> page = input.has("group")
                ? admin.queue(type).group(input.text("group")).list(cursor, input.pageSize())
                : admin.list(type, state, cursor, input.pageSize());
        return new Listing<>(
                page.items().stream()
                        .map(task -> TaskView.of(type, task, disclosure, Detail.PREVIEW))
                        .toList(),
                page.next().orElse(null));
    }

    private TaskView find(Input input) {
        String id = input.text("id");
        return find(types.one(input), input, id, Detail.FULL).orElseThrow(() -> Problem.notFound("task", id));
    }

    private Optional<TaskView> find(String type, Input input, String id, Detail detail) {
        return Scope.of(admin.queue(type), input).find(id).map(task -> TaskView.of(type, task, disclosure, detail));
    }

    private Listing<TaskView> search(Input input) {
        String id = input.text("id");
        List<String> names = input.has("group") ? typesWithGroups(input) : types.all(input);
        return Listing.of(
                types
                        .readEach(
                                names,
                                type -> find(type, input, id, Detail.PREVIEW).or(() -> earlierDeath(type, input, id)))
                        .stream()
                        .flatMap(Optional::stream)
                        .toList());
    }

    /** An id no longer leads to its dead task once it has been used again. */
    private Optional<TaskView> earlierDeath(String type, Input input, String id) {
        return admin.deadTasks(type).withId(id, DeadKindRoutes.WINDOW).stream()
                .filter(death -> death.group().equals(input.optionalText("group")))
                .findFirst()
                .flatMap(death -> admin.findDead(type, death.deadKey()))
                .map(task -> TaskView.of(type, task, disclosure, Detail.PREVIEW));
    }

    private List<String> typesWithGroups(Input input) {
        return types.stats(types.all(input)).stream()
                .filter(stats -> stats.groups().isPresent())
                .map(TypeStats::type)
                .toList();
    }
}
