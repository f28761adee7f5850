package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Page;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The workers, live and lost, and the tasks that they hold. */
final class WorkerRoutes {
    /** Redis has no index by worker, so this many running tasks of a type are looked through. */
    private static final int MAX_RUNNING = 500;

    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    WorkerRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(Route.get("/api/workers", input -> list()), Route.get("/api/workers/find", this::find, "id"));
    }

    private Workers list() {
        // In this order, a worker that comes back between the two reads is in both, and not in neither.
        List<WorkerInfo> lost = admin.lostWorkers();
        List<WorkerInfo> live = admin.workers();
        Set<String> liveIds = live.stream().map(WorkerInfo::id).collect(Collectors.toSet());
        return new Workers(
                live.stream().map(worker -> WorkerView.of(worker, false)).toList(),
                lost.stream()
                        .filter(worker -> !liveIds.contains(worker.id()))
                        .map(worker -> WorkerView.of(worker, true))
                        .toList());
    }

    /** A worker that the registry has forgotten may still hold tasks, of any type. */
    private Holdings find(Input input) {
        String id = input.text("id");
        Workers all = list();
        Optional<WorkerView> worker = Stream.concat(all.items().stream(), all.lost().stream())
                .filter(candidate -> candidate.id().equals(id))
                .findFirst();
        List<String> names = worker.map(known ->
                        known.types().stream().map(WorkerView.SlotsView::type).toList())
                .orElseGet(() -> types.all(input));
        List<TypeStats> stats = types.stats(names);
        List<String> busy = stats.stream()
                .filter(type -> type.running() > 0)
                .map(TypeStats::type)
                .toList();
        List<Listing<TaskView>> held = types.readEach(busy, type -> heldBy(id, type));
        return new Holdings(
                worker.orElse(null),
                held.stream().flatMap(listing -> listing.items().stream()).toList(),
                stats.size() == names.size()
                        && held.size() == busy.size()
                        && held.stream().allMatch(listing -> listing.next() == null));
    }

    /** Running tasks are listed by the end of their leases, so those of lost workers come first. */
    private Listing<TaskView> heldBy(String worker, String type) {
        Page<TaskInfo> page = admin.list(type, TaskState.RUNNING, null, MAX_RUNNING);
        return new Listing<>(
                page.items().stream()
                        .filter(task -> task.owner().equals(Optional.of(worker)))
                        .map(task -> TaskView.of(type, task, disclosure, Disclosure.Detail.PREVIEW))
                        .sorted(Comparator.comparing(TaskView::id))
                        .toList(),
                page.next().orElse(null));
    }

    record Workers(List<WorkerView> items, List<WorkerView> lost) {}

    record Holdings(@Nullable WorkerView worker, List<TaskView> tasks, boolean complete) {}
}
