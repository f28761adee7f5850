package io.duetime;

/** What {@link TaskQueue#reschedule} did. May gain constants. */
public enum RescheduleOutcome {
    MOVED,
    /** The id is running, and the task that follows it was moved. */
    SUCCESSOR_MOVED,
    /** The task is running, and nothing changed. */
    RUNNING,
    NOT_FOUND
}
