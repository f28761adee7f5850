package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.Limits;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Counts, pauses and limits of types. */
final class TypeRoutes {
    private final Admin admin;
    private final TypeNames types;
    private final RecentSamples samples;
    private final LatestRuns latestRuns;

    TypeRoutes(Admin admin, TypeNames types, RecentSamples samples) {
        this.admin = admin;
        this.types = types;
        this.samples = samples;
        this.latestRuns = new LatestRuns(admin);
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/types", this::list, "type"),
                Route.post("/api/types/pause", input -> change(input, admin::pause), "type"),
                Route.post("/api/types/resume", input -> change(input, admin::resume), "type"),
                Route.post("/api/types/set-limits", this::setLimits, "type", "rate", "ratePeriodMillis", "concurrency"),
                Route.post("/api/types/reset-limits", input -> change(input, admin::resetLimits), "type"));
    }

    private Types list(Input input) {
        List<String> names = types.oneOrAll(input);
        List<WorkerInfo> workers = admin.workers();
        Map<String, TypeStats> stats = new LinkedHashMap<>();
        types.stats(names).forEach(one -> stats.put(one.type(), one));
        List<TypeView> items = types.readEach(
                List.copyOf(stats.keySet()), type -> view(Objects.requireNonNull(stats.get(type)), workers));
        List<String> unreadable = new ArrayList<>(names);
        items.forEach(item -> unreadable.remove(item.name()));
        return new Types(admin.now(), workers.size(), items, unreadable);
    }

    private TypeView setLimits(Input input) {
        Limits limits = input.limits();
        return change(input, type -> admin.overrideLimits(type, limits));
    }

    private TypeView change(Input input, Consumer<String> change) {
        String type = types.one(input);
        change.accept(type);
        return view(admin.stats(type), admin.workers());
    }

    private TypeView view(TypeStats stats, List<WorkerInfo> workers) {
        return TypeView.of(
                stats,
                workers,
                samples.trend(stats.type()),
                latestRuns.failuresOf(stats).orElse(null));
    }

    record Types(Instant now, int workers, List<TypeView> items, List<String> unreadable) {}
}
