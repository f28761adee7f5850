package io.duetime;

import org.jspecify.annotations.Nullable;

/** Redis refused a call, or did not answer it. */
public class StoreException extends DuetimeException {
    private static final long serialVersionUID = 1;

    private final boolean outcomeUnknown;

    public StoreException(String message, boolean outcomeUnknown, @Nullable Throwable cause) {
        super(message, cause);
        this.outcomeUnknown = outcomeUnknown;
    }

    /** Returns true if the write may have happened, and false if nothing was written. */
    public final boolean isOutcomeUnknown() {
        return outcomeUnknown;
    }
}
