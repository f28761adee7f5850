package io.duetime.benchmarks.subject;

/**
 * How a subject is opened.
 *
 * @param address of a server, or of a Cluster's masters with commas between them. That of a database may
 *     follow that of Redis, after a space
 * @param slots how many handlers each worker runs at once
 */
public record Setup(String address, int workers, int slots, int partitions) {
    /** Enough for handlers that do nothing. */
    public static final int USUAL_SLOTS = 64;

    public String redisAddress() {
        return address.split(" ", -1)[0];
    }

    public String databaseAddress() {
        return address.substring(address.indexOf(' ') + 1);
    }
}
