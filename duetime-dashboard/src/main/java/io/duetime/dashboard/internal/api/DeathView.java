package io.duetime.dashboard.internal.api;

import io.duetime.DeadReason;
import io.duetime.DeadSummary;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A dead task without its payload. Its fields are named like those of a {@link TaskView}. */
record DeathView(
        String type,
        String id,
        @Nullable String group,
        String deadKey,
        DeadReason deadReason,
        Instant endedAt,
        String error) {

    static DeathView of(String type, DeadSummary dead, Disclosure disclosure) {
        return new DeathView(
                type,
                dead.id(),
                dead.group().orElse(null),
                dead.deadKey(),
                dead.reason(),
                dead.diedAt(),
                disclosure.error(dead.error(), Disclosure.Detail.FULL));
    }

    ErrorKind kind() {
        return ErrorKind.of(deadReason, error, id);
    }
}
