package io.duetime.delayqueue.internal;

import io.duetime.delayqueue.message.LeftoverReason;

/** Says why one message cannot be moved. It has no stack trace, since a queue may hold a million such. */
public final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final LeftoverReason reason;
    private final String detail;

    public Refusal(LeftoverReason reason, String detail) {
        super(detail, null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    public LeftoverReason reason() {
        return reason;
    }

    public String detail() {
        return detail;
    }
}
