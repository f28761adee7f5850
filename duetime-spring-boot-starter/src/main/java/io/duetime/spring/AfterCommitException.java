package io.duetime.spring;

import io.duetime.DuetimeException;

/**
 * The transaction has committed, but changes deferred by {@link AfterCommit} failed. Do not repeat the transaction. The
 * message lists the changes, and the cause is the first failure.
 */
public final class AfterCommitException extends DuetimeException {
    private static final long serialVersionUID = 1;

    AfterCommitException(String message, Throwable cause) {
        super(message, cause);
    }
}
