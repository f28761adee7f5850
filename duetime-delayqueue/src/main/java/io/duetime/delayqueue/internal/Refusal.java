package io.duetime.delayqueue.internal;

import io.duetime.delayqueue.migration.Leftover;

/** Says why one message cannot be moved. It has no stack trace, since a queue may hold a million such. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final Leftover.Reason reason;
    private final String detail;

    public Refusal(Leftover.Reason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    public Leftover.Reason reason() {
        return reason;
    }

    public String detail() {
        return detail;
    }
}
