package io.duetime.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.dashboard.internal.api.Route;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Calls a dashboard. Every answer of the API that any test gets is held against the OpenAPI description. */
record Client(String root, Map<String, String> headers) {
    static final String TOKEN = "0123456789abcdef-test";
    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Client anonymous(String root) {
        return new Client(root, Map.of());
    }

    Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(root, more);
    }

    Client bearer(String token) {
        return with("Authorization", "Bearer " + token);
    }

    Client withCookiesOf(Reply reply) {
        Stream<String> received =
                reply.headers().allValues("Set-Cookie").stream().map(cookie -> cookie.split(";", 2)[0]);
        return with(
                "Cookie",
                Stream.concat(Stream.ofNullable(headers.get("Cookie")), received)
                        .collect(Collectors.joining("; ")));
    }

    /** Fields are names and values by turns. */
    Reply get(String path, Object... fields) {
        return send("GET", path + (fields.length == 0 ? "" : "?" + encode(fields)), null);
    }

    Reply post(String path, Object... fields) {
        return send("POST", path, JSON.valueToTree(map(fields)).toString());
    }

    /** Calls a route with those of these values that it takes, and with a daily recurrence if it takes one. */
    Reply call(Route route, Map<String, Object> values) {
        Map<String, Object> all = new HashMap<>(values);
        all.putIfAbsent("everyMillis", 86_400_000);
        Object[] fields = route.fields().stream()
                .filter(all::containsKey)
                .flatMap(name -> Stream.of(name, all.get(name)))
                .toArray();
        return route.method().equals("GET") ? get(route.path(), fields) : post(route.path(), fields);
    }

    Reply form(String path, Object... fields) {
        return with("Content-Type", "application/x-www-form-urlencoded").send("POST", path, encode(fields));
    }

    Reply send(String method, String pathAndQuery, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(root + pathAndQuery))
                .method(method, body == null ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        Reply reply = new Reply(response.statusCode(), response.headers(), response.body());
        OpenApi.check(method, pathAndQuery.split("\\?", 2)[0], reply);
        return reply;
    }

    private static String encode(Object... fields) {
        return map(fields).entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private static Map<Object, Object> map(Object... fields) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            map.put(fields[i], fields[i + 1]);
        }
        return map;
    }

    record Reply(int status, HttpHeaders headers, String body) {
        String header(String name) {
            return headers.firstValue(name).orElse("");
        }

        JsonNode json() {
            try {
                return JSON.readTree(body);
            } catch (IOException e) {
                throw new AssertionError("not JSON: " + body, e);
            }
        }

        JsonNode ok() {
            assertThat(status).as(body).isEqualTo(200);
            return json();
        }

        /** Returns the text at a JSON pointer of a successful reply. */
        String at(String pointer) {
            return ok().at(pointer).asText();
        }

        /** Returns one field of each item. */
        List<String> each(String field) {
            List<String> values = new ArrayList<>();
            ok().get("items").forEach(item -> values.add(item.path(field).asText()));
            return values;
        }

        void isProblem(int expectedStatus, String cause) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(header("Content-Type")).isEqualTo("application/problem+json");
            assertThat(json().get("detail").asText()).contains(cause);
        }
    }
}
