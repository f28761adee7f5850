package io.duetime.delayqueue.migration;

import io.duetime.Admin;
import io.duetime.delayqueue.internal.LegacyRedis;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds queues by the names of their keys. */
final class QueueFinder {
    private static final Pattern PENDING = Pattern.compile("redisson_delay_queue_timeout:(.+)", Pattern.DOTALL);
    private static final Pattern BRACED = Pattern.compile("\\{([^{]+)}");

    private final LegacyRedis redis;
    private final Admin admin;

    QueueFinder(LegacyRedis redis, Admin admin) {
        this.redis = redis;
        this.admin = admin;
    }

    List<String> find() {
        List<String> types = admin.types();
        Set<String> queues = new TreeSet<>();
        Set<String> tagged = new HashSet<>();
        redis.scan("*delay*queue*", key -> {
            Matcher pending = PENDING.matcher(key);
            if (pending.matches()) {
                tagged.add(pending.group(1));
            } else {
                redis.queueOfStage(key).ifPresent(queues::add);
            }
        });
        for (String name : tagged) {
            // The queues "a" and "{a}" have the same pending keys, so the second needs evidence.
            Optional<String> asItIs = redis.unmap(name);
            Matcher braced = BRACED.matcher(name);
            boolean isLiteral = !braced.matches()
                    || asItIs.filter(queue -> queues.contains(queue)
                                    || types.contains(queue)
                                    || redis.queue(queue).count(0).delivered() > 0)
                            .isPresent();
            (isLiteral ? asItIs : redis.unmap(braced.group(1))).ifPresent(queues::add);
        }
        return List.copyOf(queues);
    }
}
