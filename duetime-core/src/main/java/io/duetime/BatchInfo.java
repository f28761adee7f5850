package io.duetime;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A batch as it was when read. */
public interface BatchInfo extends BatchCounts {
    String id();

    BatchState state();

    /** Returns the counts by the name of the members' type, sorted. */
    Map<String, BatchCounts> byType();

    /** Tells whether all partitions with members answered. For one that did not, the counts are the last known. */
    boolean hasCurrentCounts();

    /** Returns the types whose workers it needs now: those with unfinished members or an unfinished final step. */
    Set<String> waitsForTypes();

    Instant createdAt();

    /** Returns when a submit got through all members. */
    Optional<Instant> sealedAt();

    /** Returns the time by which it must be sealed. A sealed batch has none. */
    Optional<Instant> deadline();

    Optional<Instant> endedAt();

    /** Returns when its retention ends. It stays longer while a final step is unfinished. */
    Optional<Instant> keptUntil();

    /** Tells whether it has failed, and will still complete if replays complete its dead members. */
    boolean awaitsReplays();

    Optional<FinalStepInfo> then();

    Optional<FinalStepInfo> orElse();
}
