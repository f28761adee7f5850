package io.duetime.spring;

import java.util.Objects;
import org.redisson.api.RedissonClient;

/**
 * The bean that holds Duetime's Redisson client: the application's, or else one built from
 * {@code spring.data.redis.*}. A client built that way is no bean itself, so it changes nothing else in the application.
 *
 * <p>Define this bean to choose among several clients.
 */
public final class DuetimeRedis {
    private final RedissonClient client;
    private final boolean owned;

    DuetimeRedis(RedissonClient client, boolean owned) {
        this.client = Objects.requireNonNull(client, "client must not be null");
        this.owned = owned;
    }

    /** Uses this client, which stays the caller's to shut down. */
    public static DuetimeRedis of(RedissonClient client) {
        return new DuetimeRedis(client, false);
    }

    /** Returns the client. Do not shut it down. */
    public RedissonClient client() {
        return client;
    }

    void release() {
        if (owned) {
            client.shutdown();
        }
    }
}
