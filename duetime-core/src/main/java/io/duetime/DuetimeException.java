package io.duetime;

import org.jspecify.annotations.Nullable;

/** The parent of Duetime's own exceptions. */
public class DuetimeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public DuetimeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
