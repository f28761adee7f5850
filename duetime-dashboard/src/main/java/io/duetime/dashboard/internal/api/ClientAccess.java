package io.duetime.dashboard.internal.api;

import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;

/** What a route lets a client of duetime-server do. Operators pass every check here. */
public enum ClientAccess {
    NONE,
    /** The request must name one of the client's types. */
    NAMED_TYPE,
    /** The request need not name a type, and the action leaves out what belongs to other types. */
    ACROSS_TYPES;

    /** Call before the body is read. */
    public void checkRoute(Caller caller) {
        if (this == NONE && caller.isClient()) {
            throw new Problem(Status.FORBIDDEN, "this route is for the dashboard's token, not for a client's");
        }
    }

    public void checkType(Input input) {
        if (input.caller().isClient() && (this == NAMED_TYPE || input.has("type"))) {
            input.caller().checkType(input.text("type"));
        }
    }
}
