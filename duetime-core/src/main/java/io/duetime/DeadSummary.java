package io.duetime;

import java.time.Instant;
import java.util.Optional;

/** What tells one dead task from another. {@link Admin#findDead} has the rest. */
public interface DeadSummary {
    String deadKey();

    String id();

    Optional<String> group();

    Instant diedAt();

    DeadReason reason();

    /**
     * Returns the first line of its last error and, if that has causes, the line of the last one below it. Each is cut
     * at 500 bytes. It is empty if there was no error.
     */
    String error();
}
