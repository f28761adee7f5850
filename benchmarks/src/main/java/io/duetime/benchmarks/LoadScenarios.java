package io.duetime.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.benchmarks.report.Lateness;
import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Duetime under other loads, each measured once on a fresh server. */
final class LoadScenarios {
    private static final int IDLE_TYPES = 200;
    private static final int OCCURRENCES_PER_SECOND = 5000;

    private final Sizes sizes;
    private final List<Target> targets = new ArrayList<>();
    private final List<Scenario> all;

    LoadScenarios(Sizes sizes) {
        this.sizes = sizes;
        all = List.of(
                overdue(),
                lateness("fast", "at 5,000/s", 5000, 1),
                lateness("workers", "at 200/s with 8 workers", 200, 8),
                schedules(),
                idle());
    }

    List<Scenario> all() {
        return all;
    }

    List<Target> targets() {
        return targets;
    }

    private Scenario overdue() {
        int count = sizes.backlog() / 10;
        Row rate = Row.rate("drain " + Numbers.count(count) + " overdue, tasks/s");
        Row slowest = slowest("with " + Numbers.count(count) + " overdue");
        Row slowestInFill = slowest("while storing them");
        return new Scenario("overdue", List.of(rate, slowest, slowestInFill), (trial, values) -> {
            trial.fill(count, false);
            values.put(slowestInFill, trial.slowestMillis());
            values.put(rate, trial.drainFilled(count).perSecond());
            values.put(slowest, trial.slowestMillis());
        });
    }

    private Scenario lateness(String name, String load, int perSecond, int workers) {
        LatenessRows rows = latenessRows(load);
        Row slowest = slowest(load);
        return new Scenario(name, rows.and(slowest), workers, (trial, values) -> {
            rows.put(trial.lateness(perSecond, sizes.paceMillis()), values);
            values.put(slowest, trial.slowestMillis());
        });
    }

    private Scenario schedules() {
        int count = sizes.stock();
        String load = "with " + Numbers.count(count) + " schedules";
        Row puts = Row.rate("put " + Numbers.count(count) + " schedules in bulk, schedules/s");
        Row bytes = Row.cost("Redis bytes per schedule");
        LatenessRows rows = latenessRows(load);
        Row slowest = slowest(load);
        return new Scenario("schedules", rows.and(slowest, puts, bytes), (trial, values) -> {
            double before = trial.redis().dataBytes();
            JsonNode reply = trial.profiled(
                    "recur", "recur", Map.of("count", count, "millis", count * 1000 / OCCURRENCES_PER_SECOND));
            rows.put(Lateness.ofMicros(Trial.micros(reply)), values);
            values.put(slowest, trial.slowestMillis());
            values.put(puts, count * 1e9 / reply.path("nanos").asLong());
            values.put(bytes, (trial.redis().dataBytes() - before) / count);
        });
    }

    private Scenario idle() {
        String load = IDLE_TYPES + " idle types: ";
        Row calls = Row.cost(load + "script calls/s");
        Row redisCpu = Row.cost(load + "Redis CPU, % of a core");
        Row workerCpu = Row.cost(load + "JVM CPU, % of a core");
        Row threads = Row.cost(load + "threads that the worker adds");
        return new Scenario("idle", List.of(calls, redisCpu, workerCpu, threads), (trial, values) -> {
            Set<Long> threadsBefore = threadIds(trial.ask("usage", Map.of()));
            trial.ask("idle", Map.of("types", IDLE_TYPES));
            Thread.sleep(2L * sizes.burstMillis());
            long callsBefore = trial.redis().scriptCalls();
            double redisBefore = trial.redis().cpuMicros();
            long workerBefore = trial.ask("usage", Map.of()).path("cpuNanos").asLong();
            long start = System.nanoTime();
            Thread.sleep(2L * sizes.paceMillis());
            JsonNode usage = trial.ask("usage", Map.of());
            double nanos = (double) (System.nanoTime() - start);
            values.put(calls, (trial.redis().scriptCalls() - callsBefore) * 1e9 / nanos);
            values.put(redisCpu, (trial.redis().cpuMicros() - redisBefore) * 1e5 / nanos);
            values.put(workerCpu, (usage.path("cpuNanos").asLong() - workerBefore) * 100 / nanos);
            values.put(threads, (double) threadIds(usage).stream()
                    .filter(id -> !threadsBefore.contains(id))
                    .count());
        });
    }

    private static Set<Long> threadIds(JsonNode usage) {
        return usage.path("threadIds").valueStream().map(JsonNode::asLong).collect(Collectors.toSet());
    }

    private LatenessRows latenessRows(String load) {
        LatenessRows rows = LatenessRows.under(load);
        targets.add(rows.neverEarly(Contender.DUETIME.toString()));
        return rows;
    }

    private Row slowest(String load) {
        Row row = Row.cost("slowest script " + load + ", ms");
        targets.add(new Target(
                "at most 20", row, Contender.DUETIME.toString(), List.of(), BacklogScenarios.SLOWEST_MILLIS));
        return row;
    }
}
