package io.duetime;

/** Where a batch stands. May gain constants, so ask {@link #hasEnded} instead of listing the final ones. */
public enum BatchState {
    /** Its submit is under way, or was cut off. */
    OPEN,
    /** It is sealed, and waits for its members. */
    RUNNING,
    /** It was cancelled or passed its deadline, and waits until its members are cancelled and their runs have ended. */
    CANCELLING,
    /** All its members have completed. */
    COMPLETED,
    /** Some members died or were cancelled, or it was not sealed by its deadline. */
    FAILED,
    CANCELLED;

    public boolean hasEnded() {
        return this == COMPLETED || this == FAILED || this == CANCELLED;
    }
}
