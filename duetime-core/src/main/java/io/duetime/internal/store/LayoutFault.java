package io.duetime.internal.store;

import io.duetime.StoreException;

/** A script found no layout, or another one. {@link Partition} finds out which. */
final class LayoutFault extends StoreException {
    private static final long serialVersionUID = 1;

    LayoutFault(boolean outcomeUnknown, Throwable cause) {
        super("The type's layout in Redis changed during the call", outcomeUnknown, cause);
    }
}
