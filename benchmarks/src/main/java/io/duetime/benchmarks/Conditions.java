package io.duetime.benchmarks;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a scenario runs under.
 *
 * @param slots null to leave each system the number that suits handlers which do nothing
 * @param partitions of Duetime's type
 * @param distance what a proxy adds to each round trip, or zero for no proxy
 */
record Conditions(int workers, @Nullable Integer slots, int partitions, Duration distance) {
    static Conditions onLoopback(int workers) {
        return new Conditions(workers, null, 1, Duration.ZERO);
    }

    Map<String, Object> toOpen(String address) {
        Map<String, Object> arguments =
                new HashMap<>(Map.of("address", address, "workers", workers, "partitions", partitions));
        if (slots != null) {
            arguments.put("slots", slots);
        }
        return arguments;
    }
}
