package io.duetime.internal.store.relay;

import io.duetime.internal.store.Partition;
import java.util.List;

/**
 * The first messages of one route, in the order of their posts.
 *
 * @param route the letter of their kind, and then their target
 * @param token is higher for each later lease in the source partition
 * @param tries counts the route's leases since its last success, this one included
 */
public record Delivery(Partition source, String route, long token, int tries, List<Message> messages) {
    /**
     * One message.
     *
     * @param number counts within its route
     * @param postedAt by the source's clock
     */
    public record Message(long number, long postedAt, byte[] content) {}

    public char kind() {
        return route.charAt(0);
    }

    public String target() {
        return route.substring(1);
    }
}
