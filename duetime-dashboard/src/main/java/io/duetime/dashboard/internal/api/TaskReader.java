package io.duetime.dashboard.internal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Request;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a new task from a request, or from one item of it. */
final class TaskReader {
    static final List<String> FIELDS = List.of(
            "id",
            "payload",
            "payloadText",
            "payloadBase64",
            "at",
            "afterMillis",
            "expiresAt",
            "replacing",
            "headers",
            "group",
            "priority",
            "quietMillis",
            "longestWaitMillis");

    static final List<String> FIELDS_WITH_TYPE =
            Stream.concat(Stream.of("type"), FIELDS.stream()).toList();

    private static final int HIGHEST_PRIORITY = 9;
    private static final List<String> TRACE_HEADERS = List.of("traceparent", "tracestate");
    private static final int MAX_TRACE_CHARS = 512;

    private TaskReader() {}

    static Task<byte[]> task(Input input) {
        Task<byte[]> task = Task.of(payload(input));
        if (input.has("id")) {
            task = task.id(input.text("id"));
        }
        if (input.oneOf("at", "afterMillis").isPresent()) {
            task = input.has("at") ? task.at(input.time("at")) : task.after(input.millis("afterMillis", 0));
        }
        if (input.has("expiresAt")) {
            task = task.expiresAt(input.time("expiresAt"));
        }
        if (input.has("group")) {
            task = task.group(input.text("group"));
        }
        if (input.has("priority")) {
            task = task.priority((int) input.number("priority", 0, HIGHEST_PRIORITY));
        }
        if (input.has("quietMillis") || input.has("longestWaitMillis")) {
            task = task.debounce(input.millis("quietMillis", 1), input.millis("longestWaitMillis", 1));
        }
        if (input.flag("replacing")) {
            task = task.replacing();
        }
        for (Map.Entry<String, String> header : input.optionalMap("headers").entrySet()) {
            task = task.header(header.getKey(), header.getValue());
        }
        return input.caller().isClient() ? withTraceOf(input.request(), task) : task;
    }

    /** Keeps the W3C trace of the request, so that the delivery continues it. A trace that the task names prevails. */
    private static Task<byte[]> withTraceOf(Request request, Task<byte[]> task) {
        if (task.headers().containsKey("traceparent")) {
            return task;
        }
        Task<byte[]> traced = task;
        for (String name : TRACE_HEADERS) {
            String value = request.header(name);
            if (value != null && value.length() <= MAX_TRACE_CHARS) {
                traced = traced.header(name, value);
            }
        }
        return traced;
    }

    static byte[] payload(Input input) {
        String field = input.oneOf("payload", "payloadText", "payloadBase64")
                .orElseThrow(() -> Problem.badRequest("give payload, payloadText or payloadBase64"));
        try {
            return switch (field) {
                case "payload" -> input.source(field).getBytes(UTF_8);
                case "payloadText" -> PayloadCodec.text().encode(input.text(field), String.class);
                default -> Base64.getDecoder().decode(input.text(field).replaceAll("\\s", ""));
            };
        } catch (IOException | IllegalArgumentException e) {
            throw Problem.badRequest(field + " cannot be read: " + e.getMessage());
        }
    }
}
