package io.duetime.server.internal.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.TaskContext;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The headers that describe a task. Their names are fixed, and a task's text in a value is percent-encoded. */
final class TaskHeaders {
    private static final Pattern TRACE_PARENT = Pattern.compile("[\\da-f]{2}-[\\da-f]{32}-[\\da-f]{16}-[\\da-f]{2}");
    private static final Pattern TRACE_STATE = Pattern.compile("[ -~]{1,512}");

    private TaskHeaders() {}

    static Map<String, String> of(TaskContext task) {
        Map<String, String> headers = trace(task.headers());
        headers.put("duetime-type", encode(task.type()));
        headers.put("duetime-id", encode(task.id()));
        headers.put("duetime-due-at", task.dueAt().toString());
        task.group().ifPresent(group -> headers.put("duetime-group", encode(group)));
        task.scheduleName().ifPresent(name -> headers.put("duetime-schedule", encode(name)));
        task.batchId().ifPresent(batch -> headers.put("duetime-batch", encode(batch)));
        if (task.shard().count() > 1) {
            headers.put(
                    "duetime-shard", task.shard().index() + "/" + task.shard().count());
        }
        return headers;
    }

    /** Returns the W3C trace among a task's own headers, if it is well-formed. The others are not sent. */
    static Map<String, String> trace(Map<String, String> ofTask) {
        Map<String, String> headers = new HashMap<>();
        String parent = ofTask.getOrDefault("traceparent", "");
        String state = ofTask.getOrDefault("tracestate", "");
        if (TRACE_PARENT.matcher(parent).matches()) {
            headers.put("traceparent", parent);
            if (TRACE_STATE.matcher(state).matches()) {
                headers.put("tracestate", state);
            }
        }
        return headers;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
