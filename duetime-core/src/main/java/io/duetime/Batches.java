package io.duetime;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks at and cancels a namespace's batches. Thread-safe. */
public interface Batches {
    Optional<BatchInfo> find(String id);

    /**
     * Lists up to 100 batches, the latest first.
     *
     * @param cursor null for the first page
     */
    Page<BatchInfo> list(@Nullable String cursor, int limit);

    /** Like {@link #list}, for the batches that have not ended, or have a final step that has not. */
    Page<BatchInfo> listUnfinished(@Nullable String cursor, int limit);

    /**
     * Cancels the unfinished members and refuses new ones. {@code orElse} follows once their runs have ended, and
     * {@code then} never. If this call is cut off, workers finish it.
     *
     * @return false if there is no such batch, it is being cancelled already, or it has ended and awaits no replays
     */
    boolean cancel(String id);

    /** Lists up to 1,000 dead members whose records are still kept. */
    Page<DeadMember> deadMembers(String id, @Nullable String cursor, int limit);

    /** A dead task, with what {@link Admin#replayDead} needs. */
    interface DeadMember {
        String type();

        TaskInfo task();
    }
}
