package io.duetime;

/** The batch takes no more members: it was cancelled, passed its deadline, has completed or is no longer kept. */
public final class BatchClosedException extends DuetimeException {
    private static final long serialVersionUID = 1;

    public BatchClosedException(String message) {
        super(message, null);
    }
}
