package io.duetime;

/** What {@link TaskQueue#schedule} did. May gain constants. */
public enum ScheduleOutcome {
    CREATED,
    /** The id is taken, and nothing changed. */
    EXISTS,
    /** A waiting task was replaced. */
    REPLACED,
    /** The id is running. The task takes its place however that run ends. */
    SUCCESSOR_SET,
    /** The id is running, and the task that was to follow it was replaced. */
    SUCCESSOR_REPLACED
}
