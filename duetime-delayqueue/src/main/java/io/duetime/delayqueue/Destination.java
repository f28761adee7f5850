package io.duetime.delayqueue;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Where the producer stores messages. */
interface Destination {
    /** Stores a message, unless it is there under this id. */
    void add(String queue, String message, Duration delay, @Nullable UUID id);
}
