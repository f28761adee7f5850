package io.duetime.benchmarks.subject;

/**
 * How a subject is opened.
 *
 * @param address of a server, or of a Cluster's masters with commas between them
 * @param slots how many handlers each worker runs at once
 */
public record Setup(String address, int workers, int slots, int partitions) {
    /** Enough for handlers that do nothing. */
    public static final int USUAL_SLOTS = 64;
}
