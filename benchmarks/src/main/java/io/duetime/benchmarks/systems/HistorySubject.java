package io.duetime.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.HistoryStats;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Duetime set up like {@link DuetimeSubject}, with handlers that set a short result. The step "keep" turns history on. */
public final class HistorySubject implements Subject {
    private static final TaskType<String> PLAIN = TaskType.of("bench", String.class);

    private final Clients clients;
    private final Duetime producer;
    private final Duetime consumer;
    private TaskQueue<String> queue;

    private HistorySubject(String address) {
        clients = new Clients(address);
        producer = Duetime.builder(clients.connect()).build();
        consumer = Duetime.builder(clients.connect()).build();
        queue = producer.queue(PLAIN);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(
                setup -> new HistorySubject(setup.address()),
                Map.of(
                        "keep", (subject, request) -> ((HistorySubject) subject).keep(request),
                        "finish", (subject, request) -> ((HistorySubject) subject).finish(),
                        "lookUp", (subject, request) -> ((HistorySubject) subject).lookUp(request)));
    }

    @Override
    public void schedule(SampleTask task) {
        DuetimeSubject.checkCreated(queue.schedule(DuetimeSubject.toTask(task)));
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        queue.scheduleAll(tasks.stream().map(DuetimeSubject::toTask).toList()).forEach(DuetimeSubject::checkCreated);
    }

    @Override
    public boolean cancel(SampleTask task) {
        return queue.cancel(task.id()) == CancelOutcome.CANCELLED;
    }

    @Override
    public long waiting() {
        return producer.admin().stats(PLAIN.name()).waiting();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        consumer.worker()
                .handle(queue.type(), HandlerOptions.defaults().concurrency(Setup.USUAL_SLOTS), (payload, context) -> {
                    context.result("closed");
                    handler.accept(payload);
                })
                .start();
    }

    @Override
    public void close() {
        consumer.close();
        producer.close();
        clients.close();
    }

    /** Without "maxBytes", the caps are the default ones. */
    private Map<String, Object> keep(JsonNode request) {
        TaskType<String> type = PLAIN.keepHistory(Duration.ofDays(7));
        queue = producer.queue(
                request.has("maxBytes")
                        ? type.maxHistoryBytes(request.path("maxBytes").asLong())
                        : type);
        return Map.of();
    }

    /** Stops the worker, so that its last runs are reported, and returns the history's own count of its size. */
    private Map<String, Object> finish() {
        consumer.close();
        return Map.of(
                "bytes",
                producer.admin()
                        .stats(PLAIN.name())
                        .history()
                        .map(HistoryStats::bytes)
                        .orElse(0L));
    }

    /** Times the search for one task, and fails unless that gives its whole timeline. */
    private Map<String, Object> lookUp(JsonNode request) {
        String id = SampleTask.tracked(request.path("index").asInt(), 0).id();
        long start = System.nanoTime();
        List<TaskHistory> found =
                producer.admin().queue(PLAIN.name()).searchHistory(id).found();
        long nanos = System.nanoTime() - start;
        List<TaskEvent.Kind> kinds = found.stream()
                .flatMap(one -> one.events().stream())
                .map(TaskEvent::kind)
                .toList();
        if (!kinds.equals(List.of(TaskEvent.Kind.SCHEDULED, TaskEvent.Kind.COMPLETED))
                || !queue.result(id, String.class).equals(Optional.of("closed"))) {
            throw new IllegalStateException("the history of " + id + " is not whole: " + found);
        }
        return Map.of("nanos", nanos);
    }
}
