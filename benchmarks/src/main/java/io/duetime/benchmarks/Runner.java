package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs scenarios. One that fails is recorded as failed, and the rest go on. */
final class Runner {
    /** A scenario that took this long to fail is not tried again in that column. */
    private static final Duration SLOW_FAILURE = Duration.ofSeconds(30);

    private final Profiling profiling;
    private final Servers servers;
    private final long startNanos = System.nanoTime();
    private final Set<String> givenUp = new HashSet<>();

    /** Starts what a system needs for one measurement. */
    interface Servers {
        Server startFor(Contender contender) throws IOException, InterruptedException;
    }

    Runner(Profiling profiling) {
        this(profiling, Contender::startServer);
    }

    Runner(Profiling profiling, Servers servers) {
        this.profiling = profiling;
        this.servers = servers;
    }

    /** Repeats scenarios until a time has passed, which is the same for every system, or until one fails. */
    void warmUp(SubjectProcess process, List<Scenario> scenarios, int millis) {
        String column = process.contender().toString();
        Results discarded = new Results(List.of(), List.of());
        Runner quiet = new Runner(new Profiling(profiling.jfrDirectory(), false), servers);
        long end = System.nanoTime() + millis * 1_000_000L;
        progress("warming up " + column);
        for (int i = 0;
                i < scenarios.size()
                        || (System.nanoTime() - end < 0 && discarded.failures().isEmpty());
                i++) {
            quiet.attempt(scenarios.get(i % scenarios.size()), process, null, discarded, column, "warm-up");
        }
        discarded.failures().forEach(this::progress);
    }

    /**
     * Runs a scenario once, and tells whether it succeeded.
     *
     * @param kept null for a fresh server
     */
    boolean measure(
            Scenario scenario,
            SubjectProcess process,
            @Nullable Server kept,
            Results results,
            String column,
            int round) {
        String key = column + ", " + scenario.name();
        if (givenUp.contains(key)) {
            return false;
        }
        long start = System.nanoTime();
        Outcome outcome = attempt(scenario, process, kept, results, column, "round " + round);
        if (outcome.failed() && System.nanoTime() - start > SLOW_FAILURE.toNanos()) {
            givenUp.add(key);
        }
        progress(outcome.text());
        return !outcome.failed();
    }

    private record Outcome(boolean failed, String text) {}

    private Outcome attempt(
            Scenario scenario,
            SubjectProcess process,
            @Nullable Server kept,
            Results results,
            String column,
            String round) {
        String name = column + ", " + scenario.name() + ", " + round;
        Map<Row, Double> values = new LinkedHashMap<>();
        try (Server fresh = kept == null ? servers.startFor(process.contender()) : null;
                Trial trial = new Trial(
                        process, Objects.requireNonNullElse(kept, fresh), scenario.conditions(), profiling, name)) {
            scenario.body().run(trial, values);
        } catch (Exception e) {
            String failure = name + ": " + Objects.requireNonNullElse(e.getMessage(), e.toString());
            results.fail(
                    scenario.rows().stream()
                            .filter(row -> !values.containsKey(row))
                            .toList(),
                    column,
                    failure);
            return new Outcome(true, "FAILED " + failure);
        } finally {
            values.forEach((row, value) -> results.add(row, column, value));
        }
        return new Outcome(
                false,
                name
                        + values.entrySet().stream()
                                .map(entry ->
                                        "\n        " + entry.getKey().label() + ": " + Numbers.text(entry.getValue()))
                                .collect(Collectors.joining()));
    }

    private void progress(String text) {
        System.err.printf(
                Locale.ROOT, "%4d s  %s%n", TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos), text);
    }
}
