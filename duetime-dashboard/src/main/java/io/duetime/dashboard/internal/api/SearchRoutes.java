package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.DeadSummary;
import io.duetime.HistorySearch;
import io.duetime.RunInfo;
import io.duetime.TaskHistory;
import io.duetime.TaskQueue;
import io.duetime.TypeStats;
import io.duetime.dashboard.internal.api.HistoryView.EventView;
import io.duetime.dashboard.internal.api.RunRoutes.RunView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what is known of an id in every type: its task, its history, its deaths and its recent runs. It also tells
 * how far each type could be searched, so that "not found" is never taken for "never existed".
 */
final class SearchRoutes {
    private final Admin admin;
    private final TypeNames types;
    private final Disclosure disclosure;

    SearchRoutes(Admin admin, TypeNames types, Disclosure disclosure) {
        this.admin = admin;
        this.types = types;
        this.disclosure = disclosure;
    }

    List<Route> routes() {
        return List.of(Route.get("/api/search", this::search, "id", "type", "group"));
    }

    private Found search(Input input) {
        String id = input.text("id");
        Optional<String> group = input.optionalText("group");
        List<String> names = types.oneOrAll(input);
        Map<String, TypeStats> stats = new HashMap<>();
        types.stats(names).forEach(own -> stats.put(own.type(), own));
        List<Part> parts = types.readEach(
                names.stream().filter(stats::containsKey).toList(),
                type -> search(Objects.requireNonNull(stats.get(type)), id, group));
        List<String> unreadable = new ArrayList<>(names);
        parts.forEach(part -> unreadable.remove(part.reach().type()));
        return new Found(
                parts.stream().flatMap(part -> part.matches().stream()).toList(),
                parts.stream().map(Part::reach).toList(),
                unreadable);
    }

    private Part search(TypeStats stats, String id, Optional<String> group) {
        String type = stats.type();
        Optional<HistorySearch> history =
                stats.history().map(kept -> admin.queue(type).searchHistory(id));
        Traces traces = new Traces(
                history.map(HistorySearch::found).orElse(List.of()),
                stats.dead() == 0 ? List.of() : admin.deadTasks(type).withId(id, DeadKindRoutes.WINDOW),
                admin.recentRuns(type).stream()
                        .filter(run -> run.id().equals(id))
                        .toList());
        Stream<Optional<String>> groups = group.isEmpty()
                ? Stream.concat(Stream.of(group), traces.groups()).distinct()
                : Stream.of(group).filter(own -> stats.groups().isPresent());
        return new Part(
                groups.map(own -> match(type, own, id, traces))
                        .filter(Match::isFound)
                        .toList(),
                new Reach(
                        type,
                        stats.history().map(kept -> kept.keepFor().toMillis()).orElse(null),
                        history.flatMap(HistorySearch::droppedUntil).orElse(null),
                        group.isEmpty()
                                && stats.groups().isPresent()
                                && history.map(HistorySearch::hasMore).orElse(true),
                        stats.dead() > DeadKindRoutes.WINDOW));
    }

    private Match match(String type, Optional<String> group, String id, Traces traces) {
        TaskQueue<byte[]> queue = admin.queue(type);
        return new Match(
                type,
                id,
                group.orElse(null),
                new Scope(queue, group.map(queue::group).orElse(null))
                        .find(id)
                        .map(task -> TaskView.of(type, task, disclosure, Disclosure.Detail.PREVIEW))
                        .orElse(null),
                traces.histories().stream()
                        .filter(history -> history.group().equals(group))
                        .findFirst()
                        .map(history -> EventView.latestOf(history, disclosure))
                        .orElse(null),
                traces.deaths().stream()
                        .filter(death -> death.group().equals(group))
                        .map(death -> DeathView.of(type, death, disclosure))
                        .toList(),
                traces.runs().stream()
                        .filter(run -> run.group().equals(group))
                        .findFirst()
                        .map(run -> RunView.of(type, run))
                        .orElse(null));
    }

    /** What can be found of an id without its group. */
    private record Traces(List<TaskHistory> histories, List<DeadSummary> deaths, List<RunInfo> runs) {
        Stream<Optional<String>> groups() {
            return Stream.of(
                            histories.stream().map(TaskHistory::group),
                            deaths.stream().map(DeadSummary::group),
                            runs.stream().map(RunInfo::group))
                    .flatMap(groups -> groups);
        }
    }

    private record Part(List<Match> matches, Reach reach) {}

    record Found(List<Match> items, List<Reach> searched, List<String> unreadable) {}

    record Match(
            String type,
            String id,
            @Nullable String group,
            @Nullable TaskView task,
            @Nullable EventView lastEvent,
            List<DeathView> deaths,
            @Nullable RunView lastRun) {

        private boolean isFound() {
            return task != null || lastEvent != null || !deaths.isEmpty() || lastRun != null;
        }
    }

    record Reach(
            String type,
            @Nullable Long historyMillis,
            @Nullable Instant historyDroppedUntil,
            boolean groupsLeftOut,
            boolean deadLeftOut) {}
}
