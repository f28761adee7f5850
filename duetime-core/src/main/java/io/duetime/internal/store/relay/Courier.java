package io.duetime.internal.store.relay;

import java.util.concurrent.CompletableFuture;

/** Delivers one kind of message. Thread-safe. */
public interface Courier {
    /**
     * Delivers all the messages, without blocking. If the future fails, all of them come again later. So may a delivery
     * that has succeeded, and at any later time, since a relayer can die before its report or freeze before its call.
     */
    CompletableFuture<?> deliver(Delivery delivery);

    /** Tells whether deliveries leave marks in their target. A route that falls idle then gets one empty delivery. */
    default boolean leavesMarks() {
        return false;
    }
}
