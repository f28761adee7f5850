package io.duetime.dashboard.internal.api;

import io.duetime.WorkerInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

record WorkerView(
        String id,
        boolean lost,
        @Nullable String host,
        @Nullable Long processId,
        @Nullable String version,
        Instant startedAt,
        Instant seenAt,
        List<SlotsView> types,
        List<StuckView> stuckRuns) {

    static WorkerView of(WorkerInfo worker, boolean lost) {
        List<SlotsView> types = new ArrayList<>();
        new TreeMap<>(worker.types())
                .forEach((type, slots) ->
                        types.add(new SlotsView(type, slots.concurrency(), slots.running(), slots.stuck())));
        return new WorkerView(
                worker.id(),
                lost,
                worker.host().orElse(null),
                worker.processId().isPresent() ? worker.processId().getAsLong() : null,
                worker.version().orElse(null),
                worker.startedAt(),
                worker.seenAt(),
                types,
                worker.stuckRuns().stream()
                        .sorted(Comparator.comparing(WorkerInfo.StuckRun::runTime)
                                .reversed())
                        .map(StuckView::of)
                        .toList());
    }

    record SlotsView(String type, int slots, int running, int stuck) {}

    record StuckView(String type, String id, @Nullable String group, long runTimeMillis, List<String> stack) {
        static StuckView of(WorkerInfo.StuckRun run) {
            return new StuckView(
                    run.type(),
                    run.id(),
                    run.group().orElse(null),
                    run.runTime().toMillis(),
                    run.stack());
        }
    }
}
