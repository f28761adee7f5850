package io.duetime.spring.observability;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.Task;
import io.duetime.TaskContext;
import io.duetime.TaskInterceptor;
import io.duetime.TaskSignal;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** Observes scheduling as a producer and each run as a consumer, with the trace in the task's headers. */
final class ObservationInterceptor implements TaskInterceptor {
    // Large baggage must not push a task over its 8 KiB of headers, and so fail the scheduling.
    private static final int HEADER_BUDGET = 6 * 1024;
    private static final int MAX_KEY_BYTES = 200;

    private final ObservationRegistry registry;

    ObservationInterceptor(ObservationRegistry registry) {
        this.registry = registry;
    }

    @Override
    public <T> Task<T> beforeSchedule(String type, Task<T> task) {
        if (registry.isNoop()) {
            return task;
        }
        Map<String, String> trace = new LinkedHashMap<>();
        SenderContext<Map<String, String>> sender = new SenderContext<>(ObservationInterceptor::put, Kind.PRODUCER);
        sender.setCarrier(trace);
        Observation observation = Observation.createNotStarted("duetime.schedule", () -> sender, registry)
                .contextualName("schedule " + type)
                .lowCardinalityKeyValue("type", type);
        task.id().ifPresent(id -> observation.highCardinalityKeyValue("duetime.id", id));
        observation.start().stop();
        return withHeaders(task, trace);
    }

    @Override
    public void aroundRun(TaskContext context, Invocation run) throws Exception {
        if (registry.isNoop()) {
            run.proceed();
            return;
        }
        observe(ofOneTask(context), run);
    }

    /** A span has one parent, so a bulk of several tasks begins a trace of its own. */
    @Override
    public void aroundBulk(List<TaskContext> contexts, Invocation run) throws Exception {
        TaskContext first = contexts.get(0);
        Observation observation = contexts.size() == 1 ? ofOneTask(first) : handling(first.type(), Map.of());
        observe(observation.highCardinalityKeyValue("duetime.bulk", Integer.toString(contexts.size())), run);
    }

    private Observation ofOneTask(TaskContext context) {
        return handling(context.type(), context.headers())
                .highCardinalityKeyValue("duetime.id", context.id())
                .highCardinalityKeyValue("duetime.attempt", Integer.toString(context.attempt()));
    }

    private Observation handling(String type, Map<String, String> headers) {
        ReceiverContext<Map<String, String>> receiver = new ReceiverContext<>(Map::get, Kind.CONSUMER);
        receiver.setCarrier(headers);
        return Observation.createNotStarted("duetime.handle", () -> receiver, registry)
                .contextualName("handle " + type)
                .lowCardinalityKeyValue("type", type);
    }

    private static void observe(Observation observation, Invocation run) throws Exception {
        observation.start();
        try (Observation.Scope scope = observation.openScope()) {
            run.proceed();
        } catch (Throwable thrown) {
            if (!isSnooze(thrown)) {
                observation.error(thrown);
            }
            throw thrown;
        } finally {
            observation.stop();
        }
    }

    private static void put(@Nullable Map<String, String> carrier, String key, String value) {
        Objects.requireNonNull(carrier).put(key, value);
    }

    private static <T> Task<T> withHeaders(Task<T> task, Map<String, String> trace) {
        int used = task.headers().entrySet().stream()
                .mapToInt(ObservationInterceptor::size)
                .sum();
        Task<T> traced = task;
        for (Map.Entry<String, String> header : trace.entrySet()) {
            if (used + size(header) <= HEADER_BUDGET && bytes(header.getKey()) <= MAX_KEY_BYTES) {
                used += size(header);
                traced = traced.header(header.getKey(), header.getValue());
            }
        }
        return traced;
    }

    private static int size(Map.Entry<String, String> header) {
        return bytes(header.getKey()) + bytes(header.getValue());
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }

    private static boolean isSnooze(Throwable thrown) {
        return NestedExceptionUtils.getMostSpecificCause(thrown) instanceof TaskSignal signal
                && signal.kind() == TaskSignal.Kind.SNOOZE;
    }
}
