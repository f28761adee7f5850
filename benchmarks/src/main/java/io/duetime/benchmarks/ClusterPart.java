package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Results;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Tables;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** One type on three masters: how evenly its tasks spread, and what a task costs the master that holds it. */
final class ClusterPart {
    private static final int HEAP_MEGABYTES = 1024;
    private static final List<Integer> PARTITIONS = List.of(3, 12);

    private static final Row SHARE = Row.cost("tasks on the fullest master, %");
    private static final Row SINGLE = Row.cost("CPU to schedule a task from 1 thread, µs");
    private static final Row MERGED = Row.cost("CPU to schedule a task from 16 threads, µs");
    private static final Row BULK = Row.cost("CPU to schedule a task in bulk, µs");
    private static final Row RUN = Row.cost("CPU to run a task in a drain, µs");
    private static final Row FROM_SINGLE = Row.rate("*Projection*, per master, a call per task, tasks/s");
    private static final Row FROM_MERGED = Row.rate("*Projection*, per master, from 16 threads, tasks/s");
    private static final Row FROM_BULK = Row.rate("*Projection*, per master, in bulk, tasks/s");
    private static final List<Row> ROWS =
            List.of(SHARE, SINGLE, MERGED, BULK, RUN, FROM_SINGLE, FROM_MERGED, FROM_BULK);

    private final Sizes sizes;
    private final List<RedisServer> masters;

    private ClusterPart(Sizes sizes, RedisCluster cluster) {
        this.sizes = sizes;
        this.masters = cluster.masters();
    }

    static Report run(Plan plan) throws IOException, InterruptedException {
        Sizes sizes = plan.sizes();
        String setting = Setting.describe(List.of(Contender.DUETIME), sizes.rounds());
        Results results =
                new Results(ROWS, PARTITIONS.stream().map(ClusterPart::column).toList());
        Runner runner = new Runner(plan.profiling());
        try (SubjectProcess process = plan.process(Contender.DUETIME, HEAP_MEGABYTES, "cluster");
                RedisCluster cluster = RedisCluster.start()) {
            // Round 0 warms up.
            for (int round = 0; round <= sizes.rounds(); round++) {
                for (int partitions : PARTITIONS) {
                    cluster.masters().forEach(master -> master.call("FLUSHALL"));
                    Conditions conditions = new Conditions(1, null, partitions, Duration.ZERO);
                    Scenario scenario =
                            new Scenario("cluster", ROWS, conditions, new ClusterPart(sizes, cluster)::measure);
                    Results kept = round == 0 ? new Results(List.of(), List.of()) : results;
                    runner.measure(scenario, process, cluster, kept, column(partitions), round);
                }
            }
        }
        return new Report(
                "cluster",
                setting + Tables.figures(results),
                null,
                !results.failures().isEmpty());
    }

    private static String column(int partitions) {
        return partitions + " partitions";
    }

    private void measure(Trial trial, Map<Row, Double> values) throws Exception {
        double single = costOnDearestMaster(() -> trial.parkOneByOne(1, sizes.burstMillis()));
        double merged = costOnDearestMaster(() -> trial.parkOneByOne(16, sizes.burstMillis()));
        double bulk = costOnDearestMaster(() -> trial.parkInBulk(sizes.stock()));
        double[] tasks = tasks();
        trial.fill(sizes.stock(), false);
        double run = costOnDearestMaster(() -> trial.drainFilled(sizes.stock()));
        values.put(
                SHARE,
                100
                        * Arrays.stream(tasks).max().orElseThrow()
                        / Arrays.stream(tasks).sum());
        values.put(SINGLE, single);
        values.put(MERGED, merged);
        values.put(BULK, bulk);
        values.put(RUN, run);
        values.put(FROM_SINGLE, 1e6 / (single + run));
        values.put(FROM_MERGED, 1e6 / (merged + run));
        values.put(FROM_BULK, 1e6 / (bulk + run));
    }

    /** Divides each master's CPU time during a step by the tasks that it gained or lost, and returns the highest. */
    private double costOnDearestMaster(Callable<?> step) throws Exception {
        double[] tasksBefore = tasks();
        double[] cpuBefore = cpuMicros();
        step.call();
        double[] cpu = cpuMicros();
        double[] tasks = tasks();
        return IntStream.range(0, masters.size())
                .mapToDouble(i -> (cpu[i] - cpuBefore[i]) / Math.abs(tasks[i] - tasksBefore[i]))
                .max()
                .orElseThrow();
    }

    private double[] cpuMicros() {
        return masters.stream().mapToDouble(RedisServer::cpuMicros).toArray();
    }

    private double[] tasks() {
        return masters.stream()
                .mapToDouble(master -> master.keys("*:due").stream()
                        .mapToLong(key -> Long.parseLong(master.call("ZCARD", key)))
                        .sum())
                .toArray();
    }
}
