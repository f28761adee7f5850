package io.duetime.internal.store;

import io.duetime.TaskType;
import io.duetime.internal.support.Micros;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;

/**
 * What a client asks to have stored with a type.
 *
 * @param retention the partitions' fields that it sets
 */
record TypeSettings(String name, OptionalInt partitions, Map<String, Long> retention) {
    static TypeSettings of(TaskType<?> type) {
        Map<String, Long> retention = new HashMap<>();
        type.keepCompleted().ifPresent(duration -> retention.put("keepCompleted", Micros.of(duration)));
        type.keepDead().ifPresent(duration -> retention.put("keepDead", Micros.of(duration)));
        type.maxDead().ifPresent(count -> retention.put("maxDead", (long) count));
        return new TypeSettings(type.name(), type.partitions(), retention);
    }
}
