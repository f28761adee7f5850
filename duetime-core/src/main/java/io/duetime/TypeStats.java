package io.duetime;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The counts of one type, over all its partitions. Reading them costs the same for any backlog. */
public interface TypeStats {
    String type();

    /** Returns when they were read, by Redis's clock. */
    Instant readAt();

    int partitions();

    boolean isPaused();

    /** Returns how many tasks wait, the due ones included. */
    long waiting();

    /** Returns how many waiting tasks are due. */
    long due();

    long running();

    long dead();

    /** Returns how many completed tasks are kept. */
    long kept();

    long schedules();

    /** Returns the earliest time at which a waiting task may start. It is past if tasks are due, unless their groups hold them back. */
    Optional<Instant> nextDueAt();

    /** Returns the earliest time at which a schedule fires. It is past if one is overdue. */
    Optional<Instant> nextOccurrenceAt();

    /** Returns the limits in force. */
    Limits limits();

    /** Tells whether the limits come from {@link Admin#overrideLimits}. */
    boolean hasLimitsOverride();

    /** Returns a total since the type was first used. */
    long total(Total total);

    /** Returns how much history it holds, or nothing if it keeps none. */
    default Optional<HistoryStats> history() {
        return Optional.empty();
    }

    /** Returns the counts of its groups, or nothing if the stored type has none. */
    default Optional<GroupStats> groups() {
        return Optional.empty();
    }

    /** Returns how many tasks of each priority from 1 to 9 are due. Empty for a type with groups, or without priorities. */
    default Map<Integer, Long> dueByPriority() {
        return Map.of();
    }

    /** Returns the counts of its {@link DeadHandler}, or nothing if none was ever registered. */
    default Optional<DeadHandlerStats> deadHandler() {
        return Optional.empty();
    }

    /** Returns what waits to be relayed, or nothing if its tasks never had follow-ups or shards. */
    default Optional<RelayStats> relay() {
        return Optional.empty();
    }

    /** Returns how many follow-ups of this type were dropped, because another task had their id. */
    default long followUpClashes() {
        return 0;
    }

    /** What is counted. May gain constants. */
    enum Total {
        SCHEDULED,
        STARTED,
        COMPLETED,
        RETRIED,
        CANCELLED,
        DIED,
        /** Leases that ran out. */
        LOST_LEASES,
        /** Dead tasks that retention removed. */
        DISCARDED,
        SKIPPED_OCCURRENCES,
        /** The lateness of all started runs, added up. */
        LATENESS_MICROS
    }
}
