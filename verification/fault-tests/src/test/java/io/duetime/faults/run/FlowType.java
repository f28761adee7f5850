package io.duetime.faults.run;

import io.duetime.TaskType;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The types of the flows: tasks that lead to other tasks. Each keeps history, from which the {@link FlowAudit} learns what
 * Redis counted. They stand in the order in which work passes through them.
 */
enum FlowType {
    MEMBER("member", 3),
    BULK_MEMBER("bulk-member", 2),
    SHARD("shard", 1),
    FINAL_STEP("final-step", 1),
    /** The only one that stays in format 1, so a failover may undo a completion that Redis has acknowledged. */
    FOLLOW_UP("follow-up", 2);

    static final String PREFIX = "flow-";
    static final int BULK_SIZE = 8;

    @SuppressWarnings("ImmutableEnumChecker")
    private final TaskType<Piece> type;

    FlowType(String name, int partitions) {
        type = TaskType.of(PREFIX + name, Piece.class).partitions(partitions).keepHistory(Duration.ofDays(1));
    }

    static Optional<FlowType> named(String name) {
        return Stream.of(values()).filter(flow -> flow.type.name().equals(name)).findFirst();
    }

    TaskType<Piece> type() {
        return type;
    }
}
