package io.duetime.faults.outbox;

import io.duetime.TaskType;
import java.time.Instant;

/**
 * A business row: it says which change its transaction made through the outbox.
 *
 * @param token is unique, and is the payload of a new task
 * @param subject an ordered group or a series of ids, and empty for a plain task
 * @param step counts the subject's committed changes, from 0
 */
record Entry(String token, Action action, String subject, int step) {
    static final TaskType<String> PLAIN_TYPE =
            TaskType.of("plain", String.class).partitions(3);
    static final TaskType<String> ORDERED_TYPE =
            TaskType.of("ordered", String.class).partitions(3).orderedGroups();

    /** Its tasks never become due, so the end of a run shows what the changes to each id came to. */
    static final TaskType<String> KEYED_TYPE =
            TaskType.of("keyed", String.class).partitions(3);

    /** Few, since only an id's last changes show in its final state. */
    static final int CHANGES_PER_ID = 3;

    private static final Instant FAR_AHEAD = Instant.parse("2060-01-01T00:00:00Z");

    enum Action {
        PLAIN,
        ORDERED,
        SCHEDULE,
        REPLACE,
        RESCHEDULE,
        CANCEL
    }

    static String idAt(String subject, int step) {
        return subject + "/" + step / CHANGES_PER_ID;
    }

    String id() {
        return idAt(subject, step);
    }

    Instant dueAt() {
        return FAR_AHEAD.plusSeconds(step);
    }
}
