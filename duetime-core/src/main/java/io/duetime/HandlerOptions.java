package io.duetime;

import io.duetime.internal.check.Checks;
import java.time.Duration;
import java.util.function.Consumer;

/** How one worker runs one type. Immutable. */
public final class HandlerOptions {
    private int concurrency = 16;
    private RetryPolicy retry = RetryPolicy.defaults();
    private Duration timeout = Duration.ofMinutes(30);
    private Duration stuckGrace = Duration.ofSeconds(30);
    private Duration lease = Duration.ofSeconds(10);
    private int maxLostWorkers = 5;
    private Limits limits = Limits.none();
    private Limits groupLimits = Limits.none();
    private int bulkBytes = 4 << 20;
    private Duration bulkLinger = Duration.ZERO;

    private HandlerOptions() {}

    public static HandlerOptions defaults() {
        return new HandlerOptions();
    }

    /** Returns a copy that runs up to this many tasks, or bulks, at a time on this worker. */
    public HandlerOptions concurrency(int slots) {
        return with(copy -> copy.concurrency = Checks.between("concurrency", slots, 1, 100_000));
    }

    public int concurrency() {
        return concurrency;
    }

    public HandlerOptions retry(RetryPolicy policy) {
        return with(copy -> copy.retry = Checks.notNull("retry policy", policy));
    }

    public RetryPolicy retry() {
        return retry;
    }

    /** Returns a copy that interrupts a handler after this long. That spends an attempt. */
    public HandlerOptions timeout(Duration value) {
        return with(copy -> copy.timeout = Checks.positive("timeout", value));
    }

    public Duration timeout() {
        return timeout;
    }

    /** Returns a copy that gives an interrupted handler this long to end. Then it is stuck, and its task moves on. */
    public HandlerOptions stuckGrace(Duration value) {
        return with(copy -> copy.stuckGrace = Checks.positive("stuckGrace", value));
    }

    public Duration stuckGrace() {
        return stuckGrace;
    }

    /** Returns a copy whose tasks go to others after the worker is silent for this long. Renewed at each third. */
    public HandlerOptions lease(Duration value) {
        return with(copy -> copy.lease = Checks.atLeast("lease", value, Duration.ofMillis(100)));
    }

    public Duration lease() {
        return lease;
    }

    /** Returns a copy that sends a task to the dead once this many workers were lost while they held it. */
    public HandlerOptions maxLostWorkers(int count) {
        return with(copy -> copy.maxLostWorkers = Checks.between("maxLostWorkers", count, 1, 255));
    }

    public int maxLostWorkers() {
        return maxLostWorkers;
    }

    /** Returns a copy with limits across all workers. {@link Admin#overrideLimits} takes precedence. */
    public HandlerOptions limits(Limits value) {
        return with(copy -> copy.limits = Checks.notNull("limits", value));
    }

    public Limits limits() {
        return limits;
    }

    /**
     * Returns a copy with limits for each group, across all workers. {@link TaskGroup#limits} takes precedence. A
     * group's starts are spaced evenly over the window of its rate.
     */
    public HandlerOptions groupLimits(Limits value) {
        return with(copy -> copy.groupLimits = Checks.notNull("groupLimits", value));
    }

    public Limits groupLimits() {
        return groupLimits;
    }

    /**
     * Returns a copy whose bulks hold at most this many bytes of stored payloads and headers. A larger task gets a call
     * of its own. Only a {@link BulkHandler} uses this.
     */
    public HandlerOptions bulkBytes(int bytes) {
        return with(copy -> copy.bulkBytes = Checks.between("bulkBytes", bytes, 1, 1 << 30));
    }

    public int bulkBytes() {
        return bulkBytes;
    }

    /**
     * Returns a copy whose bulks wait this long for more tasks to fall due, unless they are full. The worker holds the
     * tasks meanwhile. Only a {@link BulkHandler} uses this.
     */
    public HandlerOptions bulkLinger(Duration value) {
        return with(copy -> copy.bulkLinger = Checks.atLeast("bulkLinger", value, Duration.ZERO));
    }

    public Duration bulkLinger() {
        return bulkLinger;
    }

    private HandlerOptions with(Consumer<HandlerOptions> change) {
        HandlerOptions copy = new HandlerOptions();
        copy.concurrency = concurrency;
        copy.retry = retry;
        copy.timeout = timeout;
        copy.stuckGrace = stuckGrace;
        copy.lease = lease;
        copy.maxLostWorkers = maxLostWorkers;
        copy.limits = limits;
        copy.groupLimits = groupLimits;
        copy.bulkBytes = bulkBytes;
        copy.bulkLinger = bulkLinger;
        change.accept(copy);
        return copy;
    }
}
