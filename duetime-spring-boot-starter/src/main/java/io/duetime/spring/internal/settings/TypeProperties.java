package io.duetime.spring.internal.settings;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The settings of all types, or of one. Null means not set.
 *
 * @param enabled Whether this node runs the type's tasks.
 * @param codec How payloads are stored.
 * @param partitions Over how many partitions the type is spread, for Cluster. Fixed at its first use.
 * @param keepCompleted How long the id of a completed task stays taken.
 * @param keepDead How long dead tasks are kept.
 * @param maxDead How many dead tasks are kept per partition.
 * @param keepHistory How long the events and the result of a task are kept after its end. Zero turns that off.
 * @param maxHistoryEvents How many events are kept per id.
 * @param maxHistoryBytes How much history is kept per partition.
 * @param fairGroups Whether the type's tasks may have groups, which take turns. Only per type.
 * @param orderedGroups Whether the type's tasks may have groups that each run one task at a time, in order. Only per type.
 * @param pauseGroupOnDeath Whether an ordered group pauses when one of its tasks dies. Only per type.
 * @param concurrency How many tasks run at a time on this node.
 * @param timeout After how long a handler is interrupted.
 * @param stuckGrace How long an interrupted handler has to end before it counts as stuck.
 * @param lease How long a worker may be silent before its tasks go to others.
 * @param maxLostWorkers After how many lost workers a task is dead.
 * @param bulkSize The most tasks in one call of a bulk handler. Only per type.
 * @param bulkBytes The most bytes of stored payloads and headers in one call of a bulk handler.
 * @param bulkLinger How long a bulk that is not full waits for more tasks to fall due.
 * @param retry How often a failed task is tried, and how far apart.
 * @param limits Limits across all workers.
 * @param groupLimits Limits for each group, across all workers. Only per type.
 */
@ConfigurationProperties(prefix = "duetime.defaults", ignoreUnknownFields = false)
public record TypeProperties(
        @Nullable Boolean enabled,
        @Nullable Codec codec,
        @Nullable Integer partitions,
        @Nullable Duration keepCompleted,
        @Nullable Duration keepDead,
        @Nullable Integer maxDead,
        @Nullable Duration keepHistory,
        @Nullable Integer maxHistoryEvents,
        @Nullable DataSize maxHistoryBytes,
        @Nullable Boolean fairGroups,
        @Nullable Boolean orderedGroups,
        @Nullable Boolean pauseGroupOnDeath,
        @Nullable Integer concurrency,
        @Nullable Duration timeout,
        @Nullable Duration stuckGrace,
        @Nullable Duration lease,
        @Nullable Integer maxLostWorkers,
        @Nullable Integer bulkSize,
        @Nullable DataSize bulkBytes,
        @Nullable Duration bulkLinger,
        @DefaultValue Retry retry,
        @DefaultValue SharedLimits limits,
        @DefaultValue SharedLimits groupLimits) {

    private static final SharedLimits NO_LIMITS = new SharedLimits(null, null, null);

    public boolean isForGroups() {
        return Stream.of(fairGroups, orderedGroups, pauseGroupOnDeath).anyMatch(Boolean.TRUE::equals)
                || !groupLimits.equals(NO_LIMITS);
    }

    boolean isForHandler() {
        return Stream.of(
                                enabled,
                                concurrency,
                                timeout,
                                stuckGrace,
                                lease,
                                maxLostWorkers,
                                bulkSize,
                                bulkBytes,
                                bulkLinger)
                        .anyMatch(Objects::nonNull)
                || !retry.equals(new Retry(null, null, null, null))
                || !limits.equals(NO_LIMITS)
                || !groupLimits.equals(NO_LIMITS);
    }

    public enum Codec {
        JSON,
        TEXT,
        BYTES
    }

    /**
     * Either delays that triple, or a list of them.
     *
     * @param maxAttempts How often a task is tried before it is dead.
     * @param firstDelay The wait before the first retry. It triples with each further one.
     * @param maxDelay The longest wait before a retry.
     * @param delays One retry after each of these waits, in place of the other retry settings.
     */
    public record Retry(
            @Nullable Integer maxAttempts,
            @Nullable Duration firstDelay,
            @Nullable Duration maxDelay,
            @Nullable List<Duration> delays) {}

    /**
     * Limits across all workers.
     *
     * @param rate How many runs may start per rate period, across all workers.
     * @param ratePeriod The window of the rate limit.
     * @param concurrency How many tasks may run at a time, across all workers.
     */
    public record SharedLimits(
            @Nullable Integer rate,
            @Nullable Duration ratePeriod,
            @Nullable Integer concurrency) {}
}
