package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import java.util.Optional;

/** Stands before all routes. */
public interface Guard {
    /** Returns the caller, or nothing if the request has no valid credentials. */
    Optional<Caller> identify(Request request);

    /** Answers a request that has no valid credentials. */
    Response challenge(Request request);
}
