package io.duetime.internal.store;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns, once each, of server settings that can lose tasks. */
final class ServerCheck {
    private static final Logger log = LoggerFactory.getLogger(ServerCheck.class);

    private final Redis redis;
    private final Set<String> given = ConcurrentHashMap.newKeySet();

    ServerCheck(Redis redis) {
        this.redis = redis;
    }

    CompletableFuture<Void> inspect(Keys keys) {
        return redis.call(Script.INSPECT_SERVER, keys, new Object[0]).thenAccept(reply -> {
            if (reply.text(0).startsWith("allkeys")) {
                warn("Redis has maxmemory-policy " + reply.text(0) + ", so it may evict tasks."
                        + " Use noeviction or a volatile-* policy");
            }
            if (reply.text(1).equals("0")) {
                warn("Redis has no append-only persistence, so a crash loses the tasks stored since its last snapshot."
                        + " Set appendonly yes");
            }
        });
    }

    private void warn(String message) {
        if (given.add(message)) {
            log.warn("{}", message);
        }
    }
}
