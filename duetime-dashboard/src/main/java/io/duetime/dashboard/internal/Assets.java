package io.duetime.dashboard.internal;

import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Resources;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.dashboard.internal.http.Status;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's scripts, styles and icon. */
final class Assets {
    static final String PREFIX = "/assets/";

    private static final Pattern NAME = Pattern.compile(PREFIX + "(?:[a-z]+/)?[\\w-]+(?:\\.\\w+)?\\.(js|css|svg)");
    private static final Map<String, String> CONTENT_TYPES =
            Map.of("js", "text/javascript; charset=utf-8", "css", "text/css; charset=utf-8", "svg", "image/svg+xml");

    private Assets() {}

    static Response serve(Request request) {
        Matcher name = NAME.matcher(request.path());
        Optional<byte[]> found = name.matches() ? Resources.find(request.path().substring(1)) : Optional.empty();
        byte[] content = found.orElseThrow(() -> Problem.notFound("file", request.path()));
        String tag = "\"" + UUID.nameUUIDFromBytes(content) + "\"";
        Response response = tag.equals(request.header("If-None-Match"))
                ? Response.empty(Status.NOT_MODIFIED)
                : Response.of(Status.OK, Objects.requireNonNull(CONTENT_TYPES.get(name.group(1))), content);
        return response.header("ETag", tag).header("Cache-Control", "private, no-cache");
    }
}
