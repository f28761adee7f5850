package io.duetime.dashboard.internal.http;

import io.duetime.StoreException;
import org.jspecify.annotations.Nullable;

/** Ends a request with a problem response (RFC 9457). */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;
    private final @Nullable Boolean outcomeUnknown;

    public Problem(Status status, @Nullable String detail) {
        this(status, detail, null);
    }

    private Problem(Status status, @Nullable String detail, @Nullable Boolean outcomeUnknown) {
        super(detail, null, false, false);
        this.status = status;
        this.outcomeUnknown = outcomeUnknown;
    }

    public static Problem badRequest(@Nullable String detail) {
        return new Problem(Status.BAD_REQUEST, detail);
    }

    public static Problem notFound(String what, String name) {
        return new Problem(Status.NOT_FOUND, "there is no " + what + " " + Json.quote(name));
    }

    public static Problem unavailable(StoreException cause) {
        return new Problem(Status.SERVICE_UNAVAILABLE, cause.getMessage(), cause.isOutcomeUnknown());
    }

    public Response response() {
        Body body = new Body(status.title(), status.code(), getMessage(), outcomeUnknown);
        return Response.of(status, "application/problem+json", Json.write(body));
    }

    record Body(
            String title,
            int status,
            @Nullable String detail,
            @Nullable Boolean outcomeUnknown) {}
}
