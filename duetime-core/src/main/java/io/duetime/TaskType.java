package io.duetime;

import io.duetime.internal.check.Checks;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What producers and workers of one kind of task share. Immutable. The name is stored, never the class.
 *
 * <p>Partitions and retention are stored with the type, and a client that sets none adopts the stored values.
 *
 * @param <T> the payload type
 */
public final class TaskType<T> {
    private static final long MIN_HISTORY_BYTES = 128 << 10;
    private static final long MAX_HISTORY_BYTES = 1L << 40;

    private final String name;
    private final Type payloadType;
    private @Nullable PayloadCodec codec;
    private @Nullable Integer partitions;
    private @Nullable Duration keepCompleted;
    private @Nullable Duration keepDead;
    private @Nullable Integer maxDead;
    private @Nullable Duration keepHistory;
    private @Nullable Integer maxHistoryEvents;
    private @Nullable Long maxHistoryBytes;
    private @Nullable GroupOrder groups;
    private boolean pausesGroupOnDeath;

    private TaskType(String name, Type payloadType) {
        this.name = Checks.name("type name", name);
        this.payloadType = Checks.notNull("payload type", payloadType);
    }

    public static <T> TaskType<T> of(String name, Class<T> payloadType) {
        return new TaskType<>(name, payloadType);
    }

    public static <T> TaskType<T> of(String name, TypeRef<T> payloadType) {
        return new TaskType<>(name, Checks.notNull("payload type", payloadType).type());
    }

    /** For frameworks that find the payload type by reflection. */
    public static TaskType<Object> ofReflected(String name, Type payloadType) {
        return new TaskType<>(name, payloadType);
    }

    public String name() {
        return name;
    }

    public Type payloadType() {
        return payloadType;
    }

    /** Returns a copy that uses this codec in place of the instance's. */
    public TaskType<T> codec(PayloadCodec value) {
        return with(copy -> copy.codec = Checks.notNull("codec", value));
    }

    public Optional<PayloadCodec> codec() {
        return Optional.ofNullable(codec);
    }

    /** Returns a copy spread over 1 to 256 partitions, for Cluster. Fixed at the type's first use. Default: 1. */
    public TaskType<T> partitions(int count) {
        return with(copy -> copy.partitions = Checks.between("partitions", count, 1, Checks.MAX_PARTITIONS));
    }

    public OptionalInt partitions() {
        return partitions == null ? OptionalInt.empty() : OptionalInt.of(partitions);
    }

    /** Returns a copy whose completed ids stay taken for this long. Default: zero. */
    public TaskType<T> keepCompleted(Duration duration) {
        return with(copy -> copy.keepCompleted = Checks.atLeast("keepCompleted", duration, Duration.ZERO));
    }

    public Optional<Duration> keepCompleted() {
        return Optional.ofNullable(keepCompleted);
    }

    /** Returns a copy whose dead tasks are discarded after this long. Default: 30 days. */
    public TaskType<T> keepDead(Duration duration) {
        return with(copy -> copy.keepDead = Checks.positive("keepDead", duration));
    }

    public Optional<Duration> keepDead() {
        return Optional.ofNullable(keepDead);
    }

    /** Returns a copy that discards the oldest dead tasks beyond this many per partition. Default: 100,000. */
    public TaskType<T> maxDead(int count) {
        return with(copy -> copy.maxDead = Checks.between("maxDead", count, 1, Integer.MAX_VALUE));
    }

    public OptionalInt maxDead() {
        return maxDead == null ? OptionalInt.empty() : OptionalInt.of(maxDead);
    }

    /**
     * Returns a copy that records each id's events and result, and keeps them for this long after its task has ended.
     * Zero turns that off, and removes what was recorded. Default: off.
     *
     * @see Histories
     */
    public TaskType<T> keepHistory(Duration duration) {
        return with(copy -> copy.keepHistory = Checks.atLeast("keepHistory", duration, Duration.ZERO));
    }

    public Optional<Duration> keepHistory() {
        return Optional.ofNullable(keepHistory);
    }

    /** Returns a copy that keeps 4 to 200 events per id: the first one and the latest. Default: 50. */
    public TaskType<T> maxHistoryEvents(int count) {
        return with(copy -> copy.maxHistoryEvents = Checks.between("maxHistoryEvents", count, 4, 200));
    }

    public OptionalInt maxHistoryEvents() {
        return maxHistoryEvents == null ? OptionalInt.empty() : OptionalInt.of(maxHistoryEvents);
    }

    /** Returns a copy that drops the oldest ids' history beyond this size per partition, 128 KiB to 1 TiB. Default: 512 MiB. */
    public TaskType<T> maxHistoryBytes(long bytes) {
        if (bytes < MIN_HISTORY_BYTES || bytes > MAX_HISTORY_BYTES) {
            throw new IllegalArgumentException("maxHistoryBytes must be between " + MIN_HISTORY_BYTES + " and "
                    + MAX_HISTORY_BYTES + ", but is " + bytes);
        }
        return with(copy -> copy.maxHistoryBytes = bytes);
    }

    public OptionalLong maxHistoryBytes() {
        return maxHistoryBytes == null ? OptionalLong.empty() : OptionalLong.of(maxHistoryBytes);
    }

    /**
     * Returns a copy whose tasks may have a {@link Task#group}. Groups take turns at the free slots, so that a large,
     * limited or paused one delays no other. This needs format 2, and is fixed at its first use.
     */
    public TaskType<T> fairGroups() {
        return withGroups(GroupOrder.FAIR);
    }

    /** Like {@link #fairGroups}, but each group runs one task at a time, in the order in which they became due. */
    public TaskType<T> orderedGroups() {
        return withGroups(GroupOrder.ORDERED);
    }

    public Optional<GroupOrder> groups() {
        return Optional.ofNullable(groups);
    }

    /**
     * Returns a copy whose workers pause an ordered group when one of its tasks dies, until that task is replayed or
     * the group is resumed. By default the group goes on.
     */
    public TaskType<T> pauseGroupOnDeath() {
        if (groups != GroupOrder.ORDERED) {
            throw new IllegalArgumentException(
                    "Type " + Checks.quote(name) + " needs orderedGroups() before pauseGroupOnDeath()");
        }
        return with(copy -> copy.pausesGroupOnDeath = true);
    }

    public boolean pausesGroupOnDeath() {
        return pausesGroupOnDeath;
    }

    private TaskType<T> withGroups(GroupOrder order) {
        if (groups != null && groups != order) {
            throw new IllegalArgumentException(
                    "Type " + Checks.quote(name) + " cannot have both fairGroups() and orderedGroups()");
        }
        return with(copy -> copy.groups = order);
    }

    private TaskType<T> with(Consumer<TaskType<T>> change) {
        TaskType<T> copy = new TaskType<>(name, payloadType);
        copy.codec = codec;
        copy.partitions = partitions;
        copy.keepCompleted = keepCompleted;
        copy.keepDead = keepDead;
        copy.maxDead = maxDead;
        copy.keepHistory = keepHistory;
        copy.maxHistoryEvents = maxHistoryEvents;
        copy.maxHistoryBytes = maxHistoryBytes;
        copy.groups = groups;
        copy.pausesGroupOnDeath = pausesGroupOnDeath;
        change.accept(copy);
        return copy;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Adjusts types before their use. Meant to be implemented. */
    public interface Customizer {
        <P> TaskType<P> customize(TaskType<P> type);
    }
}
