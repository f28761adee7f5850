package io.duetime.internal.bulk;

import io.duetime.internal.store.records.State;

/**
 * Says how large a bulk a task may be part of. One that has failed or lost a worker may be what spoils its bulks, so it
 * gets smaller ones. That follows from its stored state alone, so any worker comes to the same answer.
 */
record BulkSizes(int size, int maxAttempts) {
    /**
     * Each failure divides the size by this. Halving would keep the last good neighbour of a bad task waiting through
     * all the default back-off. A larger divisor would let a short outage break every bulk up into single tasks.
     */
    static final int DIVISOR = 4;

    int limitFor(State state) {
        if (state.isSuspect()) {
            return 1;
        }
        // If the JVM dies again, every task that it holds for the second time becomes a suspect, and those run slowly.
        int afterLosses = state.losses() == 0 ? size : (int) Math.ceil(Math.sqrt(size));
        return Math.min(afterLosses, afterFailures(state.failures()));
    }

    /** A policy with few attempts shrinks bulks faster, in even ratios, so that a task's last attempt is alone. */
    int afterFailures(int failures) {
        if (failures == 0) {
            return size;
        }
        int retries = maxAttempts - 1;
        if (failures >= retries) {
            return 1;
        }
        double inTime = Math.pow(size, 1 - (double) failures / retries);
        return (int) Math.max(1, Math.ceil(Math.min(inTime, size / Math.pow(DIVISOR, failures))));
    }
}
