package io.duetime.benchmarks.subject;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** The steps that all Java subjects share. benchmarks/bullmq/workloads.js has the same for BullMQ. */
final class Workloads {
    /** Some systems hand a task that is due already straight to the workers, past the path that is measured. */
    private static final int FILL_DELAY_MILLIS = 300;

    private static final int SHUFFLE_WINDOW_MILLIS = 1000;
    private static final long STRAGGLER_MILLIS = 30_000;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    private Ledger filled = new Ledger(0);
    private double fillMillisPerTask;

    Map<String, Step> steps() {
        return Map.of(
                "parkInBulk", Workloads::parkInBulk,
                "parkOneByOne", Workloads::parkOneByOne,
                "fill", this::fill,
                "drain", this::drain,
                "work", this::work,
                "pace", Workloads::pace,
                "cancel", Workloads::cancel,
                "waiting", (subject, request) -> Map.of("count", subject.waiting()),
                "usage", (subject, request) -> usage(),
                "collect", (subject, request) -> collect());
    }

    private static Map<String, Object> parkInBulk(Subject subject, JsonNode request) throws Exception {
        long first = request.path("first").asLong();
        int count = request.path("count").asInt();
        long start = System.nanoTime();
        Producers.inBulk(subject, count, i -> SampleTask.parked(first + i));
        return timed(count, start);
    }

    private static Map<String, Object> parkOneByOne(Subject subject, JsonNode request) throws Exception {
        long first = request.path("first").asLong();
        int threads = request.path("threads").asInt();
        long start = System.nanoTime();
        return timed(
                Producers.oneByOne(
                        subject, first, threads, request.path("millis").asLong()),
                start);
    }

    /** Stores tracked tasks, and returns when all are overdue. */
    private Map<String, Object> fill(Subject subject, JsonNode request) throws Exception {
        int count = request.path("count").asInt();
        boolean shuffled = request.path("shuffled").asBoolean();
        Ledger ledger = new Ledger(count);
        SplittableRandom random = new SplittableRandom(1);
        long start = System.currentTimeMillis();
        // For the last task to be as likely due first as any, the window opens when the fill is expected to end.
        long window = start + (long) (count * fillMillisPerTask);
        Producers.inBulk(subject, count, i -> {
            long soon = System.currentTimeMillis() + FILL_DELAY_MILLIS;
            return ledger.expect(i, shuffled ? Math.max(soon, window) + random.nextInt(SHUFFLE_WINDOW_MILLIS) : soon);
        });
        fillMillisPerTask = (double) (System.currentTimeMillis() - start) / count;
        subject.settle();
        Thread.sleep(Math.max(0, ledger.lastDueMillis() + 100 - System.currentTimeMillis()));
        filled = ledger;
        return Map.of();
    }

    private Map<String, Object> drain(Subject subject, JsonNode request) throws Exception {
        long start = System.nanoTime();
        subject.startWorkers(filled);
        return timed(filled.awaitRuns(request.path("millis").asLong()), start);
    }

    /** Drains with handlers that sleep, and returns when each task started. */
    private Map<String, Object> work(Subject subject, JsonNode request) throws Exception {
        SleepingHandler handler =
                new SleepingHandler(filled, request.path("handlerMillis").asLong());
        subject.startWorkers(handler);
        return Map.of("micros", filled.awaitStarts(2 * STRAGGLER_MILLIS), "sleptMillis", handler.meanMillis());
    }

    private static Map<String, Object> pace(Subject subject, JsonNode request) throws Exception {
        int count = request.path("count").asInt();
        Ledger ledger = new Ledger(count);
        subject.startWorkers(ledger);
        Producers.paced(subject, ledger, count, request.path("perSecond").asInt());
        return Map.of("micros", ledger.awaitLateness(STRAGGLER_MILLIS));
    }

    /** Cancels parked tasks for a time. However few it gets to, they are spread evenly over the queue. */
    private static Map<String, Object> cancel(Subject subject, JsonNode request) throws Exception {
        int among = request.path("among").asInt();
        int most = request.path("count").asInt();
        subject.settle();
        long end = System.nanoTime() + request.path("millis").asLong() * 1_000_000;
        List<Long> micros = new ArrayList<>();
        for (int i = 0; i < most && System.nanoTime() - end < 0; i++) {
            SampleTask task = SampleTask.parked((long) ((0.5 + i * GOLDEN_RATIO) % 1 * among));
            long start = System.nanoTime();
            if (!subject.cancel(task)) {
                throw new IllegalStateException(task.id() + " was not there to cancel");
            }
            micros.add((System.nanoTime() - start) / 1000);
        }
        return Map.of("micros", micros);
    }

    private static Map<String, Object> usage() {
        return Map.of(
                "cpuNanos",
                        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                                .getProcessCpuTime(),
                "threadIds", ManagementFactory.getThreadMXBean().getAllThreadIds());
    }

    private static Map<String, Object> collect() {
        System.gc();
        return Map.of(
                "heapBytes",
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }

    private static Map<String, Object> timed(long count, long startNanos) {
        return Map.of("count", count, "nanos", System.nanoTime() - startNanos);
    }
}
