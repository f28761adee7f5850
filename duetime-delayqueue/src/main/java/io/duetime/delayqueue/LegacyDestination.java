package io.duetime.delayqueue;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.delayqueue.internal.LegacyRedis;
import io.duetime.delayqueue.internal.MessageCodec;
import io.duetime.delayqueue.internal.Messages;
import io.duetime.delayqueue.migration.Layout;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Offers messages to real RDelayedQueues, for as long as old nodes may consume them. */
final class LegacyDestination implements Destination {
    private final Duetime duetime;
    private final LegacyRedis redis;
    private final MessageCodec codec;
    private final @Nullable Layout layout;
    private final Set<String> driven = ConcurrentHashMap.newKeySet();

    LegacyDestination(Duetime duetime, LegacyRedis redis, MessageCodec codec, @Nullable Layout layout) {
        this.duetime = duetime;
        this.redis = redis;
        this.codec = codec;
        this.layout = layout;
    }

    @Override
    public void add(String queue, String message, Duration delay, @Nullable UUID id) {
        // What Duetime would refuse could not cross the bridge later.
        duetime.queue(Messages.type(queue)).validate(Task.of(message).after(delay));
        Layout written =
                redis.queue(queue).offer(layout, id == null ? UUID.randomUUID() : id, delay, codec.encode(message));
        // An old producer also moved due messages to their list, and old consumers may count on that.
        if (written == Layout.CURRENT && driven.add(queue)) {
            redis.startRedissonTransfer(queue);
        }
    }
}
