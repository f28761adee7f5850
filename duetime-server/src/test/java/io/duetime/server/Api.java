package io.duetime.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;

/** Calls a server. Fields are names and values by turns. */
record Api(int port, Map<String, String> headers) {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final CloseableHttpClient HTTP = HttpClients.createMinimal();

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
        return send(ClassicRequestBuilder.get(url(query.isEmpty() ? path : path + "?" + query)));
    }

    Answer postJson(String path, String body) {
        return send(ClassicRequestBuilder.post(url(path)).setEntity(body, ContentType.APPLICATION_JSON));
    }

    private URI url(String path) {
        return URI.create("http://127.0.0.1:" + port + path);
    }

    private Answer send(ClassicRequestBuilder request) {
        headers.forEach(request::addHeader);
        try {
            return HTTP.execute(
                    request.build(),
                    response -> new Answer(
                            response.getCode(),
                            response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
