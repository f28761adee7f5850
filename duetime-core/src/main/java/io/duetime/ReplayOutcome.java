package io.duetime;

/** What {@link Admin#replayDead} did. May gain constants. */
public enum ReplayOutcome {
    /** The task is due now, with fresh attempts and no expiry. */
    REPLAYED,
    /** Its id is in use by a live task, and it stays among the dead. */
    EXISTS,
    NOT_FOUND
}
