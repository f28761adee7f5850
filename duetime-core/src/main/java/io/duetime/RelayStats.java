package io.duetime;

import java.time.Instant;
import java.util.Optional;

/**
 * The messages that a type's tasks have left for other partitions, such as their follow-ups. The type's workers relay
 * them within milliseconds, so an old one means that it has no worker, or that the target is away or refuses it.
 */
public interface RelayStats {
    /** Returns how many messages are not yet known to have arrived. */
    long waiting();

    /** Returns when the oldest of them was left, by Redis's clock. */
    Optional<Instant> oldestPostedAt();
}
