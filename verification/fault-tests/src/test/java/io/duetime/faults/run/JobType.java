package io.duetime.faults.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;

/**
 * The task types of a run. Each feature has a type of its own, because it changes the scripts of its whole type.
 *
 * <p>An id says where its task is: it begins with the type's prefix, and a grouped one has the form {@code group@rest}.
 */
enum JobType {
    PLAIN("", type -> type),
    PRIORITISED("prioritised-", type -> type),
    FAIR("fair-", TaskType::fairGroups),
    ORDERED("ordered-", TaskType::orderedGroups);

    static final String SUFFIX = "job";
    static final int PARTITIONS = 3;

    // The limits of each fair group.
    static final int GROUP_CONCURRENCY = 2;
    static final int GROUP_RATE = 4;
    static final Duration GROUP_RATE_WINDOW = Duration.ofMillis(400);

    private final String prefix;

    @SuppressWarnings("ImmutableEnumChecker")
    private final TaskType<Job> type;

    JobType(String prefix, UnaryOperator<TaskType<Job>> settings) {
        this.prefix = prefix;
        this.type = settings.apply(TaskType.of(prefix + SUFFIX, Job.class).partitions(PARTITIONS));
    }

    /** Returns the type of an id, a group's name or a type's name. */
    static JobType of(String name) {
        for (JobType type : values()) {
            if (type != PLAIN && name.startsWith(type.prefix)) {
                return type;
            }
        }
        return PLAIN;
    }

    /** Of a name {@code key@rest}, the group or the schedule. Any other id is its own key. */
    static String keyOf(String id) {
        return id.split("@", 2)[0];
    }

    /** By the rule in docs/storage.md, and numbered as in {@link #partition}. */
    static int partitionOf(String id) {
        CRC32 hash = new CRC32();
        hash.update(keyOf(id).getBytes(UTF_8));
        return of(id).partition((int) (hash.getValue() % PARTITIONS));
    }

    /** Numbers the partitions through all types, since those of two types may have different masters. */
    @SuppressWarnings("EnumOrdinal")
    int partition(int withinType) {
        return ordinal() * PARTITIONS + withinType;
    }

    String prefix() {
        return prefix;
    }

    TaskType<Job> type() {
        return type;
    }

    boolean hasGroups() {
        return type.groups().isPresent();
    }

    HandlerOptions withLimits(HandlerOptions options) {
        return this == FAIR
                ? options.groupLimits(
                        Limits.none().rate(GROUP_RATE, GROUP_RATE_WINDOW).concurrency(GROUP_CONCURRENCY))
                : options;
    }
}
