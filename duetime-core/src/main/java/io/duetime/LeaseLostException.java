package io.duetime;

/** The run no longer owns its task. Let it end the handler: the task is someone else's now. */
public final class LeaseLostException extends DuetimeException {
    private static final long serialVersionUID = 1;

    public LeaseLostException(String message) {
        super(message, null);
    }
}
