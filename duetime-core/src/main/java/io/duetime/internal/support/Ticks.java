package io.duetime.internal.support;

import java.time.Duration;

/** Monotonic nanoseconds that start near zero, so that they compare and add without overflow. */
public final class Ticks {
    public static final long NEVER = Long.MAX_VALUE;

    private static final long ORIGIN = System.nanoTime();

    private Ticks() {}

    public static long now() {
        return System.nanoTime() - ORIGIN;
    }

    public static long after(Duration delay) {
        return now() + delay.toNanos();
    }
}
