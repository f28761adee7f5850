package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.duetime.dashboard.internal.http.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenAPI description, made strict: a field that it does not name is an error. */
final class OpenApi {
    static final JsonNode DOCUMENT = load();
    private static final Map<String, Schema> SCHEMAS = new ConcurrentHashMap<>();

    private OpenApi() {}

    private static JsonNode load() {
        try {
            JsonNode document = new YAMLMapper().readTree(Resources.require("openapi.yaml"));
            document.at("/components/schemas")
                    .forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
            return document;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? DOCUMENT.at(node.get("$ref").asText().substring(1)) : node;
    }

    static void check(String method, String path, Client.Reply reply) {
        JsonNode operation = DOCUMENT.path("paths").path(path).path(method.toLowerCase(Locale.ROOT));
        String mediaType = reply.header("Content-Type");
        boolean ours = reply.status() == 200
                ? mediaType.equals("application/json")
                : mediaType.equals("application/problem+json");
        if (operation.isMissingNode() || !ours) {
            return;
        }
        JsonNode response = resolve(operation.get("responses").get(reply.status() == 200 ? "200" : "default"));
        String reference =
                response.get("content").get(mediaType).at("/schema/$ref").asText();
        assertThat(SCHEMAS.computeIfAbsent(reference, OpenApi::schema).validate(reply.json()))
                .as("%s %s: %s", method, path, reply.body())
                .isEmpty();
    }

    private static Schema schema(String reference) {
        String text = "{\"$ref\":\"" + reference + "\",\"$defs\":" + DOCUMENT.at("/components/schemas") + "}";
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(text.replace("#/components/schemas/", "#/$defs/"));
    }
}
