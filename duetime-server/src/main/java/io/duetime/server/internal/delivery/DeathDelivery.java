package io.duetime.server.internal.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.DeadHandler;
import io.duetime.DeadReason;
import io.duetime.Death;
import io.duetime.TaskInfo;
import io.duetime.dashboard.internal.http.Json;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells a type's second URL of each death. */
final class DeathDelivery implements DeadHandler<byte[]> {
    private final Endpoint endpoint;
    private final String type;

    /** The body. It has the payload in one of two fields, which are those of a request that schedules. */
    record Notice(
            String type,
            String id,
            @Nullable String group,
            DeadReason reason,
            @Nullable String error,
            int attempts,
            Instant dueAt,
            @Nullable Instant diedAt,
            String deadKey,
            @Nullable String payloadText,
            @Nullable String payloadBase64) {}

    DeathDelivery(Endpoint endpoint, String type) {
        this.endpoint = endpoint;
        this.type = type;
    }

    @Override
    public void onDead(Death<byte[]> death) throws DeliveryException {
        Notice notice = notice(death);
        // It must differ from the task's own id, and from that of its next death, or a receiver would drop the notice.
        String id = "dead_"
                + UUID.nameUUIDFromBytes((type + "\n" + notice.deadKey() + "\n" + notice.diedAt()).getBytes(UTF_8));
        Map<String, String> headers = TaskHeaders.trace(death.task().headers());
        headers.put("content-type", "application/json");
        endpoint.post(id, death.attempt(), headers, Json.write(notice), wait -> {});
    }

    private Notice notice(Death<byte[]> death) {
        TaskInfo task = death.task();
        String text = new String(task.payload(), UTF_8);
        boolean isText = Arrays.equals(text.getBytes(UTF_8), task.payload());
        return new Notice(
                type,
                task.id(),
                task.group().orElse(null),
                death.reason(),
                task.lastError().orElse(null),
                task.attempts(),
                task.dueAt(),
                task.endedAt().orElse(null),
                task.deadKey().orElseThrow(),
                isText ? text : null,
                isText ? null : Base64.getEncoder().encodeToString(task.payload()));
    }
}
