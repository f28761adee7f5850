package io.duetime.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.benchmarks.subject.Ledger;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Duetime on its default settings, but for the number of slots. Each worker has a Redisson client of its own. */
public class DuetimeSubject implements Subject {
    private static final int SCHEDULES_PER_CALL = 1000;

    final TaskType<String> type;
    final HandlerOptions options;
    final Clients clients;
    final Duetime producer;
    final TaskQueue<String> queue;
    final List<Duetime> consumers;

    DuetimeSubject(Setup setup) {
        TaskType<String> usual = TaskType.of("bench", String.class);
        type = setup.partitions() > 1 ? usual.partitions(setup.partitions()) : usual;
        options = HandlerOptions.defaults().concurrency(setup.slots());
        clients = new Clients(setup.redisAddress());
        producer = connect();
        queue = producer.queue(type);
        consumers = Stream.generate(this::connect).limit(setup.workers()).toList();
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(
                DuetimeSubject::new,
                Map.of(
                        "recur", (subject, request) -> ((DuetimeSubject) subject).recur(request),
                        "idle", (subject, request) -> ((DuetimeSubject) subject).idle(request)));
    }

    @Override
    public void schedule(SampleTask task) throws Exception {
        checkCreated(queue.schedule(toTask(task)));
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
        return producer.admin().stats(type.name()).waiting();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        for (Duetime consumer : consumers) {
            consumer.worker()
                    .handle(type, options, (payload, context) -> handler.accept(payload))
                    .start();
        }
    }

    @Override
    public void close() {
        consumers.forEach(Duetime::close);
        producer.close();
        clients.close();
    }

    /** Puts hourly schedules, then moves their first occurrences into a window, and waits for those. */
    private Map<String, Object> recur(JsonNode request) throws InterruptedException {
        int count = request.path("count").asInt();
        long window = request.path("millis").asLong();
        Ledger ledger = new Ledger(count);
        long tomorrow = Instant.now().plus(Duration.ofDays(1)).toEpochMilli();
        long start = System.nanoTime();
        putSchedules(count, i -> SampleTask.tracked(i, tomorrow));
        long putNanos = System.nanoTime() - start;
        // The window opens once the second put, which takes about as long as the first, is done.
        long opens = System.currentTimeMillis() + putNanos / 1_000_000 * 5 / 4 + 1000;
        putSchedules(count, i -> ledger.expect(i, opens + i * window / count));
        startWorkers(ledger);
        long patience = opens + window + 30_000 - System.currentTimeMillis();
        return Map.of("count", count, "nanos", putNanos, "micros", ledger.awaitLateness(patience));
    }

    private void putSchedules(int count, IntFunction<SampleTask> tasks) {
        Recurrence hourly = Recurrence.every(Duration.ofHours(1));
        for (int first = 0; first < count; first += SCHEDULES_PER_CALL) {
            queue.schedules()
                    .putAll(IntStream.range(first, Math.min(count, first + SCHEDULES_PER_CALL))
                            .mapToObj(tasks)
                            .map(task -> Schedule.of(task.id(), hourly.startingAt(task.due()), task.payload()))
                            .toList());
        }
    }

    /** Starts one worker for many types that have no tasks. */
    private Map<String, Object> idle(JsonNode request) {
        Worker.Builder worker = consumers.get(0).worker();
        for (int i = 0; i < request.path("types").asInt(); i++) {
            worker = worker.handle(TaskType.of("idle-" + i, String.class), (payload, context) -> {});
        }
        worker.start();
        return Map.of();
    }

    private Duetime connect() {
        return Duetime.builder(clients.connect()).build();
    }

    static Task<String> toTask(SampleTask task) {
        return Task.of(task.payload()).id(task.id()).at(task.due());
    }

    static void checkCreated(ScheduleResult result) {
        if (result.outcome() != ScheduleOutcome.CREATED) {
            throw new IllegalStateException(result.id() + " was not created: " + result.outcome());
        }
    }
}
