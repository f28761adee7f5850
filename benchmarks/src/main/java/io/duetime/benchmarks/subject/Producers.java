package io.duetime.benchmarks.subject;

import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** The ways in which tasks are put into a subject. */
final class Producers {
    private static final int BATCH = 1000;
    private static final int PACED_THREADS = 16;
    private static final int MIN_DELAY_MILLIS = 200;
    private static final int MAX_DELAY_MILLIS = 600;

    private Producers() {}

    /** Schedules in batches from one thread. */
    static void inBulk(Subject subject, int count, IntFunction<SampleTask> tasks) throws Exception {
        for (int first = 0; first < count; first += BATCH) {
            subject.scheduleAll(IntStream.range(first, Math.min(count, first + BATCH))
                    .mapToObj(tasks)
                    .toList());
        }
    }

    /** Has each thread park one task after another for a time, and returns how many they parked. */
    static long oneByOne(Subject subject, long first, int threads, long millis) throws Exception {
        AtomicLong next = new AtomicLong(first);
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        Callable<Boolean> producer = () -> {
            while (System.nanoTime() - end < 0) {
                subject.schedule(SampleTask.parked(next.getAndIncrement()));
            }
            return true;
        };
        onThreads(threads, producer);
        return next.get() - first;
    }

    /** Has each thread schedule one task after another, each due at once, until there are that many. */
    static void dueAtOnce(Subject subject, Ledger ledger, int count, int threads) throws Exception {
        AtomicInteger next = new AtomicInteger();
        onThreads(threads, () -> {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                subject.schedule(ledger.expect(i, System.currentTimeMillis()));
            }
            return true;
        });
    }

    /** Sends in an open loop, with random delays. */
    static void paced(Subject subject, Ledger ledger, int count, int perSecond) throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        paced(subject, ledger, count, perSecond, () -> random.nextInt(MIN_DELAY_MILLIS, MAX_DELAY_MILLIS));
    }

    /** An open loop: send and due times are fixed beforehand, so a stall shows as lateness and thins no load. */
    static void paced(Subject subject, Ledger ledger, int count, int perSecond, IntSupplier delayMillis)
            throws Exception {
        List<Future<Boolean>> calls = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(PACED_THREADS);
        // It starts on a whole millisecond, so that a task without a delay is not overdue before it is sent.
        Instant now = Instant.now();
        long startMillis = now.toEpochMilli() + 1;
        long startNanos = System.nanoTime() + 1_000_000 - now.get(ChronoField.NANO_OF_SECOND) % 1_000_000;
        try {
            for (int i = 0; i < count; i++) {
                long offsetNanos = i * 1_000_000_000L / perSecond;
                while (System.nanoTime() - startNanos < offsetNanos) {
                    LockSupport.parkNanos(startNanos + offsetNanos - System.nanoTime());
                }
                SampleTask task = ledger.expect(i, startMillis + offsetNanos / 1_000_000 + delayMillis.getAsInt());
                calls.add(pool.submit(() -> {
                    subject.schedule(task);
                    return true;
                }));
            }
            joinAll(calls);
        } finally {
            pool.shutdownNow();
        }
    }

    private static void onThreads(int threads, Callable<Boolean> producer) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            joinAll(pool.invokeAll(Collections.nCopies(threads, producer)));
        } finally {
            pool.shutdownNow();
        }
    }

    private static void joinAll(List<Future<Boolean>> calls) throws InterruptedException, ExecutionException {
        for (Future<Boolean> call : calls) {
            call.get();
        }
    }
}
