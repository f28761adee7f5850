package io.duetime;

/** What {@link TaskQueue#cancel} did. May gain constants. */
public enum CancelOutcome {
    /** The task was waiting, and will not start. */
    CANCELLED,
    /** The task was running. Its handler is told and interrupted, and it is neither retried nor recovered. */
    RUN_CANCELLED,
    /** The run and its successor were both cancelled. */
    BOTH_CANCELLED,
    NOT_FOUND
}
