package io.duetime;

/** The type is stored with another partition count, or in a format that needs a later release. */
public final class LayoutException extends StoreException {
    private static final long serialVersionUID = 1;

    public LayoutException(String message) {
        super(message, false, null);
    }
}
