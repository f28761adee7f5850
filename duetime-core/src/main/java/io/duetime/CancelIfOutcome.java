package io.duetime;

/** What {@link TaskQueue#cancelIf} did. May gain constants. */
public enum CancelIfOutcome {
    /** The task was waiting, and will not start. If it was the successor of a run, that run goes on. */
    CANCELLED,
    /** The task was running. Its handler is told and interrupted. If it has a successor, that stays. */
    RUN_CANCELLED,
    /** The task is running, but had to be waiting. Nothing changed. */
    RUNNING,
    /** Another task has the id now. Nothing changed. */
    OTHER_VERSION,
    NOT_FOUND
}
