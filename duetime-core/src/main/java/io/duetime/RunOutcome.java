package io.duetime;

/** How a run ended. May gain constants. */
public enum RunOutcome {
    COMPLETED,
    /** It failed, and has attempts left. */
    RETRIED,
    SNOOZED,
    DEAD,
    /** It was cancelled, or gave way to its successor instead of running again. */
    CANCELLED,
    /** It was handed back at no cost, as when its worker stops. */
    RELEASED,
    /** Its lease was lost, so that its outcome changed nothing. */
    LOST
}
