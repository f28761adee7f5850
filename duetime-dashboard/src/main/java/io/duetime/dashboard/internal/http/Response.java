package io.duetime.dashboard.internal.http;

import java.util.LinkedHashMap;
import java.util.Map;

/** A response. It starts with headers that forbid caching, framing and every foreign or inline resource. */
public final class Response {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    private final Status status;
    private final byte[] body;
    private final Map<String, String> headers = new LinkedHashMap<>(Map.of(
            "Content-Security-Policy", POLICY,
            "Cache-Control", "no-store",
            "Referrer-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "X-Frame-Options", "DENY"));

    private Response(Status status, byte[] body) {
        this.status = status;
        this.body = body;
    }

    public static Response empty(Status status) {
        return new Response(status, new byte[0]);
    }

    public static Response of(Status status, String contentType, byte[] body) {
        return new Response(status, body).header("Content-Type", contentType);
    }

    public static Response json(Object value) {
        return of(Status.OK, "application/json", Json.write(value));
    }

    /** Redirects to a relative address, which stays right behind a proxy that rewrites paths. */
    public static Response redirect(String relativeAddress) {
        return empty(Status.SEE_OTHER).header("Location", relativeAddress);
    }

    public Response header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public int status() {
        return status.code();
    }

    public Map<String, String> headers() {
        return headers;
    }

    public byte[] body() {
        return body;
    }
}
