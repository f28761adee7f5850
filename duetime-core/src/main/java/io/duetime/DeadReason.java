package io.duetime;

/** Why a task is among the dead. May gain constants. */
public enum DeadReason {
    /** Its attempts are spent. */
    FAILED,
    /** Its handler gave up. */
    GAVE_UP,
    /** Too many workers were lost while they held it. */
    WORKER_LOST,
    /** Its expiry time passed before it could start. */
    EXPIRED,
    /** Its record is damaged, incomplete or from a later format. */
    UNREADABLE
}
