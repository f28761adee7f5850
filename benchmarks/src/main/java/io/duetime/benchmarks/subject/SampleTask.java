package io.duetime.benchmarks.subject;

import java.time.Duration;
import java.time.Instant;

/**
 * A task of the benchmark, whose payload is its id padded to 100 bytes. A tracked task is expected to run once. A
 * parked one is due after the benchmark has ended.
 */
public record SampleTask(String id, String payload, long dueMillis) {
    private static final int PAYLOAD_BYTES = 100;
    private static final String TRACKED = "task-";
    private static final String PARKED = "park-";
    private static final long PARKED_MILLIS = Duration.ofDays(1).toMillis();

    public static SampleTask tracked(int index, long dueMillis) {
        return of(TRACKED + index, dueMillis);
    }

    public static SampleTask parked(long index) {
        return of(PARKED + index, System.currentTimeMillis() + PARKED_MILLIS);
    }

    /** Returns the index of the tracked task with this payload, or -1 for any other. */
    public static int indexOf(String payload) {
        boolean tracked = payload.startsWith(TRACKED) && payload.length() == PAYLOAD_BYTES;
        return tracked ? Integer.parseInt(payload, TRACKED.length(), payload.indexOf('.'), 10) : -1;
    }

    private static SampleTask of(String id, long dueMillis) {
        return new SampleTask(id, id + ".".repeat(PAYLOAD_BYTES - id.length()), dueMillis);
    }

    public Instant due() {
        return Instant.ofEpochMilli(dueMillis);
    }
}
