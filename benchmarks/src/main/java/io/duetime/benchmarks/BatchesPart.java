package io.duetime.benchmarks;

import io.duetime.benchmarks.report.Lateness;
import io.duetime.benchmarks.report.Numbers;
import io.duetime.benchmarks.report.Report;
import io.duetime.benchmarks.report.Row;
import io.duetime.benchmarks.report.Target;
import io.duetime.benchmarks.systems.BatchSubject;
import io.duetime.benchmarks.systems.InsertSubject;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Batches beside BullMQ's flows, and a bulk handler beside one that gets a task per call. */
final class BatchesPart {
    static final List<String> ROWS = List.of("batch", "batch-growth", "batch-end", "bulk-insert");

    private static final int SMALL_HEAP_MEGABYTES = 128;
    private static final int HEAP_MEGABYTES = 1024;
    private static final int BULK_SIZE = 500;
    private static final Duration CLEAN_UP_LIMIT = Duration.ofMinutes(1);
    private static final String OWN = Contender.DUETIME.toString();
    private static final String WHOLE = "BullMQ, one flow";
    private static final String STREAMED = "BullMQ, streamed";
    private static final String IN_BULKS = "bulks of " + BULK_SIZE;
    private static final String SINGLY = "one task per call";
    private static final Row RATE = Row.rate("submit to final step, members/s");
    private static final Row TIME = Row.cost("submit to final step, s");
    private static final Row REDIS_CPU = Row.cost("Redis CPU per member, µs");
    private static final Row SLOWEST = Row.cost("slowest script, ms");
    private static final Row END_P50 = Row.cost("last member's end to the final step's start, p50, ms");
    private static final Row END_P99 = Row.cost("last member's end to the final step's start, p99, ms");
    private static final Row INSERTS = Row.rate("inserted into PostgreSQL, rows/s");

    private final Plan plan;
    private final Sizes sizes;
    private final Sizes warmUp;
    private final boolean hasPeer;
    private final Runner runner;
    private final Sheet sheet;

    private BatchesPart(Plan plan) throws IOException {
        this.plan = plan;
        sizes = plan.sizes();
        warmUp = sizes.forWarmUp();
        hasPeer = plan.systems().contains(Contender.BULLMQ) && plan.wants("batch");
        runner = new Runner(plan.profiling());
        List<Contender> systems = hasPeer ? List.of(Contender.DUETIME, Contender.BULLMQ) : List.of(Contender.DUETIME);
        sheet = new Sheet("batches", Setting.describe(systems, sizes.rounds()));
    }

    static Report run(Plan plan) throws IOException {
        BatchesPart part = new BatchesPart(plan);
        if (Stream.of("batch", "batch-growth", "batch-end").anyMatch(plan::wants)) {
            part.measureBatches();
        }
        if (plan.wants("bulk-insert")) {
            part.measureInserts();
        }
        return part.sheet.report();
    }

    private void measureBatches() throws IOException {
        try (SubjectProcess own = process(BatchSubject.class, SMALL_HEAP_MEGABYTES, "batches");
                SubjectProcess peer = plan.process(Contender.BULLMQ, HEAP_MEGABYTES, "batches")) {
            runner.warmUp(own, List.of(batch(warmUp.overdue(), true), ends(warmUp)), sizes.warmUpMillis());
            if (plan.wants("batch") || plan.wants("batch-growth")) {
                measureLargeBatches(own, peer);
            }
            if (plan.wants("batch-end")) {
                sheet.measure(
                        runner,
                        List.of(new Sheet.Entry(OWN, ends(sizes), own, sizes.rounds())),
                        List.of(new Target("at most 10", END_P99, OWN, List.of(), 10)));
            }
        }
    }

    private void measureLargeBatches(SubjectProcess own, SubjectProcess peer) {
        int count = sizes.stock();
        String usual = OWN + ", " + Numbers.count(count);
        List<Sheet.Entry> entries = new ArrayList<>();
        List<Target> targets = new ArrayList<>();
        entries.add(new Sheet.Entry(usual, batch(count, true), own, sizes.rounds()));
        if (hasPeer) {
            runner.warmUp(
                    peer, List.of(batch(warmUp.stock(), false), batch(warmUp.stock(), true)), sizes.warmUpMillis());
            entries.add(new Sheet.Entry(WHOLE, batch(count, false), peer, sizes.rounds()));
            entries.add(new Sheet.Entry(STREAMED, batch(count, true), peer, sizes.rounds()));
            targets.add(new Target("at least 2× BullMQ's flows", RATE, usual, List.of(WHOLE, STREAMED), 2));
        }
        if (plan.wants("batch-growth")) {
            String members = Numbers.count(10L * count);
            String large = OWN + ", " + members;
            entries.add(new Sheet.Entry(large, batch(10 * count, true), own, 1));
            targets.add(new Target(members + " in 128 MB: at most 12× a tenth's", TIME, large, List.of(usual), 12));
            targets.add(
                    new Target(members + ": at most 20", SLOWEST, large, List.of(), BacklogScenarios.SLOWEST_MILLIS));
        }
        sheet.measure(runner, entries, targets);
    }

    private void measureInserts() throws IOException {
        Runner withDatabase = new Runner(plan.profiling(), contender -> RedisAndPostgres.start());
        try (SubjectProcess process = process(InsertSubject.class, HEAP_MEGABYTES, "batches-insert")) {
            withDatabase.warmUp(
                    process,
                    List.of(inserts(warmUp.overdue(), BULK_SIZE), inserts(warmUp.overdue(), 1)),
                    sizes.warmUpMillis());
            sheet.measure(
                    withDatabase,
                    List.of(
                            new Sheet.Entry(IN_BULKS, inserts(sizes.stock(), BULK_SIZE), process, sizes.rounds()),
                            new Sheet.Entry(SINGLY, inserts(sizes.stock(), 1), process, sizes.rounds())),
                    List.of(new Target("at least 5× " + SINGLY, INSERTS, IN_BULKS, List.of(SINGLY), 5)));
        }
    }

    /** Duetime always streams, so only BullMQ looks at {@code streamed}. */
    private static Scenario batch(int count, boolean streamed) {
        return new Scenario("batch", List.of(RATE, TIME, REDIS_CPU, SLOWEST), (trial, values) -> {
            Trial.Timed batch = trial.timed("batch", "batch", Map.of("count", count, "streamed", streamed));
            if (trial.contender() == Contender.DUETIME) {
                awaitCleanUp(trial.redis());
                trial.ask("checkEnded", Map.of("batches", 1));
            }
            values.put(RATE, batch.perSecond());
            values.put(TIME, batch.nanos() / 1e9);
            values.put(REDIS_CPU, batch.redisMicrosPerTask());
            values.put(SLOWEST, trial.slowestMillis());
        });
    }

    /** The worker removes the members' ids after the final step, and those scripts count for the slowest too. */
    private static void awaitCleanUp(RedisServer redis) throws InterruptedException {
        long start = System.nanoTime();
        while (!redis.keys("*:batchLedger*").isEmpty()) {
            if (System.nanoTime() - start > CLEAN_UP_LIMIT.toNanos()) {
                throw new IllegalStateException("Redis still has members' ids a minute after the final step");
            }
            Thread.sleep(50);
        }
    }

    private static Scenario ends(Sizes sizes) {
        return new Scenario("batch-end", List.of(END_P50, END_P99), (trial, values) -> {
            int count = sizes.paceMillis() / 5;
            Lateness gaps = Lateness.ofMicros(Trial.micros(trial.profiled("ends", "ends", Map.of("count", count))));
            trial.ask("checkEnded", Map.of("batches", count));
            values.put(END_P50, gaps.p50());
            values.put(END_P99, gaps.p99());
        });
    }

    private static Scenario inserts(int count, int tasksPerCall) {
        return new Scenario("bulk-insert", List.of(INSERTS), (trial, values) -> {
            trial.ask("tasksPerCall", Map.of("count", tasksPerCall));
            Trial.Timed drained = trial.drain(count, false);
            long rows = trial.ask("rows", Map.of()).path("count").asLong();
            if (rows != count) {
                throw new IllegalStateException(count + " tasks ran, but the table has " + rows + " rows");
            }
            values.put(INSERTS, drained.perSecond());
        });
    }

    private static SubjectProcess process(Class<?> subject, int heapMegabytes, String logName) throws IOException {
        return new SubjectProcess(Contender.DUETIME, Programs.java(".", subject.getName(), heapMegabytes), logName);
    }
}
