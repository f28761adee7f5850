package io.duetime;

import java.util.Optional;

/** A batch's {@code then} or {@code orElse}, as it was when read. */
public interface FinalStepInfo {
    String type();

    /** Returns the id that its task has, or will have. */
    String id();

    Optional<String> group();

    State state();

    /** Where a final step stands. May gain constants. */
    enum State {
        /** It is no task yet, and may become one. */
        PENDING,
        /** Its task waits or runs. */
        UNFINISHED,
        /** Its task has completed, died or been cancelled. */
        ENDED,
        /** Its time came, but another task held its id. */
        ID_TAKEN,
        /** The batch ended the other way. */
        UNUSED
    }
}
