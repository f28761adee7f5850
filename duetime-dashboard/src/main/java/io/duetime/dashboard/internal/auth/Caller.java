package io.duetime.dashboard.internal.auth;

import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Status;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has shown credentials.
 *
 * @param csrfToken what the page sends back with each POST
 * @param ambient whether a browser may have added the credentials unasked, so that a POST needs the CSRF token
 * @param signOutCookie the cookie that ends the session, if the dashboard began it
 * @param ownTypes the only types that a client of duetime-server may see or touch; null for an operator
 */
public record Caller(
        String name,
        String csrfToken,
        boolean ambient,
        @Nullable String signOutCookie,
        @Nullable Set<String> ownTypes) {
    public static final String CSRF_HEADER = "X-Duetime-CSRF";

    /** Makes an operator, who may use every route and type. */
    public Caller(String name, String csrfToken, boolean ambient, @Nullable String signOutCookie) {
        this(name, csrfToken, ambient, signOutCookie, null);
    }

    /** Makes a service that may use these types, on the routes that admit clients. The types must exist. */
    public static Caller client(String name, Set<String> ownTypes) {
        return new Caller(name, "", false, null, Set.copyOf(ownTypes));
    }

    public boolean isClient() {
        return ownTypes != null;
    }

    public boolean mayUse(String type) {
        return ownTypes == null || ownTypes.contains(type);
    }

    /** Refuses another's type, with the same answer whether or not it exists. */
    public void checkType(String type) {
        if (!mayUse(type)) {
            throw new Problem(Status.FORBIDDEN, "the type " + Json.quote(type) + " is not one of this client's");
        }
    }

    /** Refuses a POST that another site may have made. */
    public void checkCsrf(Request request) {
        if (!ambient) {
            return;
        }
        if ("cross-site".equals(request.header("Sec-Fetch-Site"))
                || "same-site".equals(request.header("Sec-Fetch-Site"))) {
            throw new Problem(Status.FORBIDDEN, "the request came from another site's page").because("csrf");
        }
        if (!Secrets.same(csrfToken, request.header(CSRF_HEADER))) {
            throw new Problem(Status.FORBIDDEN, "the header " + CSRF_HEADER + " must hold the csrfToken of api/session")
                    .because("csrf");
        }
    }
}
