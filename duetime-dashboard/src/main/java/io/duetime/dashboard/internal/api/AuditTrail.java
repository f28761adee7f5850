package io.duetime.dashboard.internal.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.AuditLog;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Response;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records an operator's action in the application's log and in the audit log. It goes by the names of the fields of
 * the request and of the answer, so a new route needs no code here.
 */
public final class AuditTrail {
    private static final Logger LOG = LoggerFactory.getLogger(AuditTrail.class);

    /** While Redis is silent, an action's answer waits only this long for its entry. */
    private static final long WAIT_MILLIS = 2000;

    /** More than any id, name or dead key takes. It keeps a request that is then refused from filling the log. */
    private static final int MAX_CHARS = 2048;

    private static final List<String> ID_FIELDS = List.of("id", "name", "ids", "keys");

    /** Other text might be a payload or a secret, which must not reach a log. */
    private static final Set<String> HARMLESS_TEXT = Set.of(
            "type",
            "group",
            "at",
            "until",
            "expiresAt",
            "cron",
            "zone",
            "startingAt",
            "endingAt",
            "missed",
            "overlap",
            "calendar",
            "onDayOff",
            "coversUntil");

    private final AuditLog log;

    public AuditTrail(AuditLog log) {
        this.log = log;
    }

    /** Runs the action and records it, however it ends. */
    public Object run(Route route, Input input) {
        Map<String, String> details = detailsOf(input.fields());
        List<String> ids = idsOf(input.fields());
        try {
            Object result = route.action().apply(input);
            details.put("outcome", "done");
            if (!(result instanceof Response)) {
                noteAnswer(Json.tree(result), details, ids);
            }
            return result;
        } catch (RuntimeException e) {
            details.put("outcome", outcomeOf(e));
            throw e;
        } finally {
            write(input.caller().name(), route.path().replaceFirst("^/api/", ""), details, ids);
        }
    }

    private static Map<String, String> detailsOf(JsonNode request) {
        Map<String, String> details = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> field : request.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            boolean isHarmless = value.isTextual()
                    ? HARMLESS_TEXT.contains(name)
                    : (value.isNumber() || value.isBoolean()) && !name.startsWith("payload");
            if (isHarmless) {
                details.put(name, cut(value));
            }
        }
        return details;
    }

    private static List<String> idsOf(JsonNode request) {
        List<String> ids = new ArrayList<>();
        for (String name : ID_FIELDS) {
            JsonNode value = request.path(name);
            if (value.isTextual()) {
                ids.add(cut(value));
            }
            for (int i = 0; value.isArray() && i < Math.min(value.size(), Input.MAX_ITEMS); i++) {
                ids.add(cut(value.get(i)));
            }
        }
        return ids;
    }

    /** The answer knows better than the request: an id may have been generated, and a key may have led to nothing. */
    private static void noteAnswer(JsonNode answer, Map<String, String> details, List<String> ids) {
        for (String name : List.of("outcome", "count")) {
            if (answer.has(name)) {
                details.put(name, answer.get(name).asText());
            }
        }
        if (ids.isEmpty() && answer.has("id")) {
            ids.add(answer.get("id").asText());
        }
        if (answer.at("/items/0").has("outcome")) {
            ids.clear();
            for (JsonNode item : answer.get("items")) {
                String outcome = item.path("outcome").asText();
                details.merge(outcome, "1", (count, one) -> Integer.toString(Integer.parseInt(count) + 1));
                if (!outcome.equals("not_found") && !outcome.equals("exists")) {
                    ids.add(
                            item.has("id")
                                    ? item.get("id").asText()
                                    : item.path("key").asText());
                }
            }
        }
    }

    /** An action on many items may have changed some before Redis failed, so that never counts as a refusal. */
    private static String outcomeOf(RuntimeException failure) {
        boolean isRefusal = failure instanceof Problem || failure instanceof IllegalArgumentException;
        return isRefusal ? "refused" : "failed";
    }

    private void write(String actor, String action, Map<String, String> details, List<String> ids) {
        LOG.info("{} {} {} {}", Json.quote(actor), action, Json.tree(details), Json.tree(ids));
        CompletableFuture.completedFuture(log)
                .thenCompose(own -> own.addAsync(actor, action, details, ids))
                .exceptionally(failure -> {
                    LOG.warn("The audit log lacks {} by {}: {}", action, Json.quote(actor), failure.getMessage());
                    return null;
                })
                .copy()
                .completeOnTimeout(null, WAIT_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }

    private static String cut(JsonNode value) {
        String text = value.asText();
        return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "…" : text;
    }
}
