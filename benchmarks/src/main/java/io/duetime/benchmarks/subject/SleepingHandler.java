package io.duetime.benchmarks.subject;

import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A handler that waits, as for a database, and measures how long its waits really last. */
final class SleepingHandler implements Consumer<String> {
    private final Consumer<String> first;
    private final long nanos;
    private final LongAdder sleeps = new LongAdder();
    private final LongAdder sleptNanos = new LongAdder();

    SleepingHandler(Consumer<String> first, long millis) {
        this.first = first;
        this.nanos = millis * 1_000_000;
    }

    @Override
    public void accept(String payload) {
        first.accept(payload);
        long start = System.nanoTime();
        for (long left = nanos; left > 0; left = start + nanos - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        sleptNanos.add(System.nanoTime() - start);
        sleeps.increment();
    }

    double meanMillis() {
        return sleptNanos.sum() / 1e6 / sleeps.sum();
    }
}
