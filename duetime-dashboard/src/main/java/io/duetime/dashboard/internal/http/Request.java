package io.duetime.dashboard.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A request, as a server's adapter presents it. */
public interface Request {
    Pattern PRIVATE_ADDRESS = Pattern.compile("(10|127|192\\.168|172\\.(1[6-9]|2\\d|3[01]))\\.|f[cd]\\w\\w:|(0:){7}1$");

    String method();

    /** Returns the path below the dashboard's root, starting with a slash. */
    String path();

    /** Returns the query as it was sent. */
    @Nullable
    String query();

    @Nullable
    String header(String name);

    InputStream body() throws IOException;

    /** Returns the IP address at the other end of the connection. */
    String peer();

    /** Returns the caller's address. A peer in a private network may be a proxy, and is believed if it names one. */
    default String callerAddress() {
        String forwarded = header("X-Forwarded-For");
        if (forwarded == null || !PRIVATE_ADDRESS.matcher(peer()).lookingAt()) {
            return peer();
        }
        // A proxy appends what it sees, so only the last entry is not the caller's own word.
        return Json.shorten(forwarded.substring(forwarded.lastIndexOf(',') + 1).strip());
    }

    /** Tells whether it came over TLS. */
    default boolean isSecure() {
        return false;
    }

    /** Returns the user whom the host application has signed in. */
    default @Nullable String hostUser() {
        return null;
    }

    /** Returns what the host application's own CSRF protection wants to see on a POST. */
    default @Nullable HostCsrf hostCsrf() {
        return null;
    }

    /** Reads the body, which must be of this media type and at most this long. */
    default byte[] read(String mediaType, int maxBytes) {
        String declared = Objects.requireNonNullElse(header("Content-Type"), "");
        if (!declared.split(";", 2)[0].strip().equalsIgnoreCase(mediaType)) {
            throw new Problem(Status.UNSUPPORTED_MEDIA_TYPE, "Content-Type must be " + mediaType);
        }
        try {
            byte[] bytes = body().readNBytes(maxBytes + 1);
            if (bytes.length > maxBytes) {
                throw new Problem(Status.CONTENT_TOO_LARGE, "the body is over the limit of " + maxBytes + " bytes")
                        .because("too_large", Map.of("max", maxBytes));
            }
            return bytes;
        } catch (IOException e) {
            throw Problem.badRequest("the body could not be read: " + e.getMessage());
        }
    }

    /** Decodes a query or a form. */
    static Map<String, String> fields(@Nullable String encoded) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(encoded, "").split("&", -1)) {
            if (pair.isEmpty()) {
                continue;
            }
            String[] parts = pair.split("=", 2);
            String name = URLDecoder.decode(parts[0], UTF_8);
            if (fields.put(name, parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8)) != null) {
                throw Problem.badRequest(Json.quote(name) + " is given twice");
            }
        }
        return fields;
    }

    /** A CSRF token of the host application, and the header or parameter that may carry it. */
    record HostCsrf(String header, String parameter, String token) {}
}
