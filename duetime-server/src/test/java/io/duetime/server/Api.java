package io.duetime.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Calls a server. Fields are names and values by turns. */
record Api(int port, Map<String, String> headers) {
    static {
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "connection");
    }

    static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    static Api anonymous(int port) {
        // A server that stops waits a second for each open connection, which would add up over the tests.
        return new Api(port, Map.of("Connection", "close"));
    }

    Api as(String token) {
        return with("Authorization", "Bearer " + token);
    }

    Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(port, more);
    }

    Answer get(String path, Object... fields) {
        return call("GET", path, map(fields));
    }

    Answer post(String path, Object... fields) {
        return call("POST", path, map(fields));
    }

    Answer call(String method, String path, Map<String, Object> fields) {
        if (method.equals("POST")) {
            return postJson(path, JSON.valueToTree(fields).toString());
        }
        String query = fields.entrySet().stream()
                .map(field -> field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(Collectors.joining("&"));
        return send(request(query.isEmpty() ? path : path + "?" + query));
    }

    Answer postJson(String path, String body) {
        return send(request(path).header("Content-Type", "application/json").POST(BodyPublishers.ofString(body)));
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
        headers.forEach(request::header);
        return request;
    }

    private static Answer send(HttpRequest.Builder request) {
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body());
    }

    static Map<String, Object> map(Object... fields) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            map.put((String) fields[i], fields[i + 1]);
        }
        return map;
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new AssertionError("not JSON: " + json, e);
        }
    }

    record Answer(int status, String body) {
        JsonNode ok() {
            assertThat(status).as(body).isEqualTo(200);
            return parse(body);
        }

        String at(String pointer) {
            return ok().at(pointer).asText();
        }

        List<String> each(String field) {
            List<String> values = new ArrayList<>();
            ok().get("items").forEach(item -> values.add(item.path(field).asText()));
            return values;
        }
    }
}
