package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** How much history a type holds, over all its partitions. */
public interface HistoryStats {
    /** Returns the stored {@link TaskType#keepHistory}. */
    Duration keepFor();

    /** Returns about how much of Redis's memory it takes. */
    long bytes();

    /** Returns the sum of the partitions' {@link TaskType#maxHistoryBytes}. */
    long maxBytes();

    /** Returns how many ids have lost their history to that cap before their time, since the type was first used. */
    long evicted();

    /** Returns about how far back the history goes. */
    Optional<Instant> oldestAt();
}
