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
 * @param clients what a client of duetime-server may do here: nothing, unless the route says otherwise
 */
public record Route(
        String method,
        String path,
        boolean writes,
        Function<Input, Object> action,
        List<String> fields,
        ClientAccess clients) {
    public Route(String method, String path, boolean writes, Function<Input, Object> action, List<String> fields) {
        this(method, path, writes, action, fields, ClientAccess.NONE);
    }

    public static Route get(String path, Function<Input, Object> action, String... fields) {
        return new Route("GET", path, false, action, List.of(fields));
    }

    static Route post(String path, Function<Input, Object> action, String... fields) {
        return new Route("POST", path, true, action, List.of(fields));
    }

    /** Admits a client whose request names one of its own types in the field {@code type}. */
    public Route forClients() {
        return new Route(method, path, writes, action, fields, ClientAccess.NAMED_TYPE);
    }

    /** Admits a client that names no type, too. The action must then keep to {@code Caller.mayUse} itself. */
    public Route forClientsAcrossTypes() {
        return new Route(method, path, writes, action, fields, ClientAccess.ACROSS_TYPES);
    }

    public boolean matches(String requested) {
        return path.endsWith("*") ? requested.startsWith(path.substring(0, path.length() - 1)) : requested.equals(path);
    }
}
