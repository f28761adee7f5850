package io.duetime;

/** The task for which {@link Histories#awaitResult} waited will give no result. */
public final class NoResultException extends DuetimeException {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public NoResultException(String message, Reason reason) {
        super(message, null);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    /** Why there is no result. May gain constants. */
    public enum Reason {
        /** The task completed, and its handler set none. */
        NONE_SET,
        /** The task completed, but its result was not kept; {@link RunRecord#cuts} says why. */
        RESULT_DROPPED,
        CANCELLED,
        DEAD,
        /** Its expiry time passed before it could start. */
        EXPIRED,
        /** No task has the id, and it has no history. */
        UNKNOWN_ID,
        /** The task has ended, but how is unknown: release 0.1.0 ended it, or its history was removed meanwhile. */
        NOT_RECORDED,
        /** This instance was closed. The task goes on. */
        CLOSED
    }
}
