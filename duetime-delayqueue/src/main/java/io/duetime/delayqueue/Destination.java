package io.duetime.delayqueue;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where the producer stores messages. */
interface Destination {
    /** Stores a message, unless one of this id is there. */
    void add(String queue, String message, Duration delay, @Nullable UUID id);
}
