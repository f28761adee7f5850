package io.duetime;

/** Where a task is. May gain constants. */
public enum TaskState {
    /** Waits for its time, for a retry or for a free slot. */
    WAITING,
    RUNNING,
    /** Done, and within its type's {@code keepCompleted}. */
    COMPLETED,
    DEAD
}
