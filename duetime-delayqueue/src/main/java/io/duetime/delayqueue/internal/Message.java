package io.duetime.delayqueue.internal;

import io.duetime.delayqueue.message.Layout;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message of an RDelayedQueue.
 *
 * @param layout null if it is malformed or delivered
 * @param dueAt null if it is delivered, that is, in the destination list
 */
@SuppressWarnings("ArrayRecordComponent")
public record Message(@Nullable Layout layout, @Nullable Instant dueAt, byte[] value) {
    boolean isMalformed() {
        return layout == null && dueAt != null;
    }
}
