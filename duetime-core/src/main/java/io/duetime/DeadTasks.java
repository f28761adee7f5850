package io.duetime;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks through a type's dead tasks without reading their payloads. Thread-safe. */
public interface DeadTasks {
    /**
     * Lists up to 1,000, latest first.
     *
     * @param before only those that died before this time, or null for all
     * @param cursor null for the first page
     */
    Page<DeadSummary> list(@Nullable Instant before, @Nullable String cursor, int limit);

    /** Returns those of up to 1,000 {@link TaskInfo#deadKey dead keys} that are there, in their order. */
    List<DeadSummary> withKeys(List<String> deadKeys);

    /**
     * Returns the latest 100 deaths of an id, in any group or none. {@link TaskQueue#find} knows only the last death,
     * until the id is used again. This finds the others too, by going through the keys.
     *
     * @param among how many of the latest dead tasks to go through
     */
    List<DeadSummary> withId(String id, int among);
}
