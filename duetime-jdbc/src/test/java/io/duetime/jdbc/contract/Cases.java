package io.duetime.jdbc.contract;

import io.duetime.Task;
import io.duetime.TaskType;
import java.time.Duration;

/** A part of the contract. */
interface Cases {
    TaskType<String> ORDERS = TaskType.of("close-order", String.class);
    TaskType<String> HOOKS = TaskType.of("webhook", String.class).orderedGroups();
    Duration LONG = Duration.ofSeconds(60);

    Rig rig();

    static Task<String> task(String id) {
        return Task.of(id).id(id);
    }
}
