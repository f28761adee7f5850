package io.duetime.dashboard.internal.http;

import io.duetime.StoreException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Ends a request with a problem response (RFC 9457). */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;
    private final @Nullable Boolean outcomeUnknown;
    private final transient @Nullable Reason reason;

    /** If the detail is a text of the core that {@link CoreRefusals} knows, the problem gets that reason. */
    public Problem(Status status, @Nullable String detail) {
        this(status, detail, null, CoreRefusals.reasonOf(detail));
    }

    private Problem(Status status, @Nullable String detail, @Nullable Boolean outcomeUnknown, @Nullable Reason reason) {
        super(detail, null, false, false);
        this.status = status;
        this.outcomeUnknown = outcomeUnknown;
        this.reason = reason;
    }

    public static Problem badRequest(@Nullable String detail) {
        return new Problem(Status.BAD_REQUEST, detail);
    }

    public static Problem notFound(String what, String name) {
        return new Problem(Status.NOT_FOUND, "there is no " + what + " " + Json.quote(name))
                .because("not_found", Map.of("what", what.replace(' ', '_'), "name", Json.shorten(name)));
    }

    public static Problem unavailable(StoreException cause) {
        String detail = cause.getMessage();
        return new Problem(Status.SERVICE_UNAVAILABLE, detail, cause.isOutcomeUnknown(), CoreRefusals.reasonOf(detail));
    }

    public Problem because(String reason) {
        return because(reason, Map.of());
    }

    /** Adds a reason, which the page puts into the viewer's language by its message {@code refusal.<reason>}. */
    public Problem because(String reason, Map<String, ?> values) {
        return new Problem(status, getMessage(), outcomeUnknown, new Reason(reason, values));
    }

    /** Returns this problem as one of a part of the request, such as {@code tasks[3]}. */
    public Problem at(String place) {
        return new Problem(status, place + ": " + getMessage());
    }

    public Response response() {
        Body body = new Body(
                status.title(),
                status.code(),
                getMessage(),
                outcomeUnknown,
                reason == null ? null : reason.name(),
                reason == null || reason.values().isEmpty() ? null : new TreeMap<>(reason.values()));
        Response response = Response.of(status, "application/problem+json", Json.write(body));
        return status == Status.TOO_MANY_REQUESTS ? response.header("Retry-After", "3") : response;
    }

    record Reason(String name, Map<String, ?> values) {}

    record Body(
            String title,
            int status,
            @Nullable String detail,
            @Nullable Boolean outcomeUnknown,
            @Nullable String reason,
            @Nullable Map<String, ?> values) {}
}
