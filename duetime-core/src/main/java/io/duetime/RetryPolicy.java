package io.duetime;

import io.duetime.internal.check.Checks;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** How often a failed task is tried, and how far apart. Immutable. */
public final class RetryPolicy {
    private final int maxAttempts;
    private final List<Duration> delays;
    private final @Nullable Duration cap;

    private RetryPolicy(int maxAttempts, List<Duration> delays, @Nullable Duration cap) {
        this.maxAttempts = Checks.between("maxAttempts", maxAttempts, 1, Integer.MAX_VALUE);
        this.delays = delays;
        this.cap = cap;
    }

    /** Ten attempts, from 1 s up to 1 h apart: about two hours in all. */
    public static RetryPolicy defaults() {
        return exponential(10, Duration.ofSeconds(1), Duration.ofHours(1));
    }

    /** One attempt, and then dead. */
    public static RetryPolicy none() {
        return delays();
    }

    /** Delays that triple from the first up to the cap. Jitter adds up to a quarter, and never passes the cap. */
    public static RetryPolicy exponential(int maxAttempts, Duration first, Duration cap) {
        Checks.atLeast("retry cap", cap, Checks.positive("first retry delay", first));
        return new RetryPolicy(maxAttempts, List.of(first), cap);
    }

    /** One retry after each of these delays. */
    public static RetryPolicy delays(Duration... values) {
        List<Duration> delays = Arrays.stream(values)
                .map(delay -> Checks.atLeast("retry delay", delay, Duration.ZERO))
                .toList();
        return new RetryPolicy(delays.size() + 1, delays, null);
    }

    public int maxAttempts() {
        return maxAttempts;
    }

    /** Returns the wait after this attempt, counted from 1, has failed. */
    public Duration delayAfter(int attempt) {
        Checks.between("attempt", attempt, 1, Integer.MAX_VALUE);
        if (cap == null) {
            return delays.isEmpty() ? Duration.ZERO : delays.get(Math.min(attempt, delays.size()) - 1);
        }
        // Capping before the jitter keeps retries spread out once they reach the cap.
        double first = delays.get(0).toNanos();
        double base = Math.max(first, Math.min(first * Math.pow(3, attempt - 1.0), cap.toNanos() / 1.25));
        long jittered = (long) (base * ThreadLocalRandom.current().nextDouble(1, 1.25));
        return Duration.ofNanos(Math.min(jittered, cap.toNanos()));
    }
}
