package io.duetime.dashboard.internal.api;

import io.duetime.DeadReason;
import io.duetime.GroupBlock;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.dashboard.internal.api.Disclosure.Detail;
import io.duetime.dashboard.internal.api.Disclosure.PayloadView;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record TaskView(
        String type,
        String id,
        @Nullable String group,
        @Nullable Integer priority,
        String version,
        TaskState state,
        @Nullable GroupBlock blockedBy,
        Instant dueAt,
        @Nullable Instant nextRunAt,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt,
        @Nullable Instant expiresAt,
        @Nullable Instant successorDueAt,
        @Nullable Instant leaseEndsAt,
        int attempts,
        int lostWorkers,
        boolean cancelled,
        @Nullable String worker,
        @Nullable String schedule,
        @Nullable String batch,
        @Nullable DeadReason deadReason,
        @Nullable String deadKey,
        @Nullable String error,
        Map<String, String> headers,
        PayloadView payload) {

    static TaskView of(String type, TaskInfo task, Disclosure disclosure, Detail detail) {
        return new TaskView(
                type,
                task.id(),
                task.group().orElse(null),
                task.priority() == 0 ? null : task.priority(),
                task.version(),
                task.state(),
                task.blockedBy().orElse(null),
                task.dueAt(),
                task.nextRunAt().orElse(null),
                task.startedAt().orElse(null),
                task.endedAt().orElse(null),
                task.expiresAt().orElse(null),
                task.successorDueAt().orElse(null),
                task.leaseEndsAt().orElse(null),
                task.attempts(),
                task.lostWorkers(),
                task.isCancelled(),
                task.owner().orElse(null),
                task.scheduleName().orElse(null),
                task.batchId().orElse(null),
                task.deadReason().orElse(null),
                task.deadKey().orElse(null),
                task.lastError().map(error -> disclosure.error(error, detail)).orElse(null),
                disclosure.headers(task.headers()),
                disclosure.payload(task.payload(), detail));
    }
}
