package io.duetime.dashboard.internal.api;

import io.duetime.dashboard.internal.http.Response;
import java.util.List;
import java.util.function.Function;

/**
 * One thing that can be asked. Names and ids travel in the query or the body and never in the path, where servers,
 * proxies and browsers refuse or rewrite slashes, dots and percent signs.
 *
 * @param path a path, or a prefix followed by {@code *}
 * @param writes whether it changes what is stored
 * @param action returns a {@link Response}, or a value to be sent as JSON
 * @param fields the names that the query of a GET, or the body of a POST, may hold
 */
public record Route(String method, String path, boolean writes, Function<Input, Object> action, List<String> fields) {
    public static Route get(String path, Function<Input, Object> action, String... fields) {
        return new Route("GET", path, false, action, List.of(fields));
    }

    static Route post(String path, Function<Input, Object> action, String... fields) {
        return new Route("POST", path, true, action, List.of(fields));
    }

    public boolean matches(String requested) {
        return path.endsWith("*") ? requested.startsWith(path.substring(0, path.length() - 1)) : requested.equals(path);
    }
}
