package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.util.Optional;

/** Admits whomever the host's Spring Security has signed in. A path that it leaves open to all stays closed. */
public final class HostGuard implements Guard {
    /** No secret: it counts because a foreign page cannot add a header. The host's own token is sent as well. */
    private static final String CSRF_TOKEN = "same-origin";

    @Override
    public Optional<Caller> identify(Request request) {
        boolean browser = request.header("Origin") != null || request.header("Cookie") != null;
        return Optional.ofNullable(request.hostUser()).map(user -> new Caller(user, CSRF_TOKEN, browser, null));
    }

    @Override
    public Response challenge(Request request) {
        return new Problem(Status.UNAUTHORIZED, "Spring Security has signed in no user for this request")
                .because("signed_out")
                .response();
    }
}
