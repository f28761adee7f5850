package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Status;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has shown credentials.
 *
 * @param csrfToken what the page sends back with each POST
 * @param ambient whether a browser may have added the credentials unasked, so that a POST needs the CSRF token
 * @param signOutCookie the cookie that ends the session, if the dashboard began it
 */
public record Caller(
        String name,
        String csrfToken,
        boolean ambient,
        @Nullable String signOutCookie) {
    public static final String CSRF_HEADER = "X-Duetime-CSRF";

    /** Refuses a POST that another site may have made. */
    public void checkCsrf(Request request) {
        if (!ambient) {
            return;
        }
        if ("cross-site".equals(request.header("Sec-Fetch-Site"))
                || "same-site".equals(request.header("Sec-Fetch-Site"))) {
            throw new Problem(Status.FORBIDDEN, "the request came from another site's page");
        }
        if (!Secrets.same(csrfToken, request.header(CSRF_HEADER))) {
            throw new Problem(
                    Status.FORBIDDEN, "the header " + CSRF_HEADER + " must hold the csrfToken of api/session");
        }
    }
}
