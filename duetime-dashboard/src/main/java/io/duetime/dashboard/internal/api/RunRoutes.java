package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import io.duetime.RunInfo;
import io.duetime.RunOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The latest runs. */
final class RunRoutes {
    private static final int MAX_RUNS = 100;

    private final Admin admin;
    private final TypeNames types;

    RunRoutes(Admin admin, TypeNames types) {
        this.admin = admin;
        this.types = types;
    }

    List<Route> routes() {
        return List.of(Route.get("/api/runs", this::runs, "type"));
    }

    private Listing<RunView> runs(Input input) {
        return Listing.of(types.read(input, this::runs).stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(RunView::endedAt).reversed())
                .limit(MAX_RUNS)
                .toList());
    }

    private List<RunView> runs(String type) {
        return admin.recentRuns(type).stream().map(run -> RunView.of(type, run)).toList();
    }

    record RunView(
            String type,
            String id,
            @Nullable String group,
            int attempt,
            RunOutcome outcome,
            Instant startedAt,
            Instant endedAt,
            double latenessMillis,
            double runTimeMillis,
            String worker) {
        static RunView of(String type, RunInfo run) {
            return new RunView(
                    type,
                    run.id(),
                    run.group().orElse(null),
                    run.attempt(),
                    run.outcome(),
                    run.startedAt(),
                    run.startedAt().plus(run.runTime()),
                    millis(run.lateness()),
                    millis(run.runTime()),
                    run.worker());
        }

        private static double millis(Duration duration) {
            return TimeUnit.MICROSECONDS.convert(duration) / 1000.0;
        }
    }
}
