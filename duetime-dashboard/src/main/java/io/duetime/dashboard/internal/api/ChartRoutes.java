package io.duetime.dashboard.internal.api;

import io.duetime.Admin;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What has happened lately, and what falls due next. */
final class ChartRoutes {
    private static final int DEFAULT_STEPS = 24;

    private final Admin admin;
    private final TypeNames types;
    private final RecentSamples samples;

    ChartRoutes(Admin admin, TypeNames types, RecentSamples samples) {
        this.admin = admin;
        this.types = types;
        this.samples = samples;
    }

    List<Route> routes() {
        return List.of(
                Route.get("/api/history", input -> Listing.of(samples.points(types.oneOrAll(input))), "type"),
                Route.get("/api/forecast", this::forecast, "type", "stepMillis", "steps"));
    }

    private Forecast forecast(Input input) {
        Duration step = input.has("stepMillis") ? input.millis("stepMillis", 1) : Duration.ofHours(1);
        int steps = input.has("steps") ? (int) input.number("steps", 1, Input.MAX_ITEMS) : DEFAULT_STEPS;
        Instant from = admin.now();
        List<Forecast> ofTypes = types.read(
                input,
                type -> new Forecast(
                        from,
                        step.toMillis(),
                        admin.forecast(type, step, steps),
                        admin.forecastSchedules(type, step, steps)));
        return new Forecast(
                from,
                step.toMillis(),
                sums(ofTypes, Forecast::counts, steps),
                sums(ofTypes, Forecast::schedules, steps));
    }

    private static List<Long> sums(List<Forecast> ofTypes, Function<Forecast, List<Long>> series, int steps) {
        return IntStream.range(0, steps)
                .mapToObj(at -> ofTypes.stream()
                        .mapToLong(one -> series.apply(one).get(at))
                        .sum())
                .toList();
    }

    record Forecast(Instant from, long stepMillis, List<Long> counts, List<Long> schedules) {}
}
