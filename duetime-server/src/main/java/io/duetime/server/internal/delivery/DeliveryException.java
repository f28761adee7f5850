package io.duetime.server.internal.delivery;

/** A delivery that failed. Its message becomes the task's error; a stack trace would be the same for all. */
final class DeliveryException extends Exception {
    private static final long serialVersionUID = 1;

    DeliveryException(String message) {
        super(message, null, false, false);
    }

    /** Leaves out the name of this class, which means nothing to a service in another language. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }
}
