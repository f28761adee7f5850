package io.duetime.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.GroupStats;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Duetime with groups or priorities, set up like {@link DuetimeSubject}. The step "shape" says how tasks are related. */
public final class RelatedSubject implements Subject {
    private static final TaskType<String> PLAIN = TaskType.of("bench", String.class);
    private static final String HOG = "hog";
    private static final int BULK = 1000;

    private final Clients clients;
    private final Duetime producer;
    private final Duetime consumer;
    private HandlerOptions options = HandlerOptions.defaults().concurrency(64);
    private TaskQueue<String> queue;
    private int groups;
    private int priorities = 1;

    private RelatedSubject(String address) {
        clients = new Clients(address);
        producer = Duetime.builder(clients.connect()).build();
        consumer = Duetime.builder(clients.connect()).build();
        queue = producer.queue(PLAIN);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(
                setup -> new RelatedSubject(setup.address()),
                Map.of(
                        "shape", (subject, request) -> ((RelatedSubject) subject).shape(request),
                        "fillHog", (subject, request) -> ((RelatedSubject) subject).fillHog(request),
                        "holdHog", (subject, request) -> ((RelatedSubject) subject).holdHog(request),
                        "block", (subject, request) -> ((RelatedSubject) subject).block(request),
                        "unfinished", (subject, request) -> ((RelatedSubject) subject).unfinished()));
    }

    @Override
    public void schedule(SampleTask task) {
        DuetimeSubject.checkCreated(queue.schedule(toTask(task)));
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        queue.scheduleAll(tasks.stream().map(this::toTask).toList()).forEach(DuetimeSubject::checkCreated);
    }

    @Override
    public boolean cancel(SampleTask task) {
        Optional<String> group = toTask(task).group();
        return (group.isPresent() ? queue.group(group.get()).cancel(task.id()) : queue.cancel(task.id()))
                == CancelOutcome.CANCELLED;
    }

    @Override
    public long waiting() {
        return producer.admin().stats(PLAIN.name()).waiting();
    }

    /** The hog's tasks run like any other, but are not the ones that are measured. */
    @Override
    public void startWorkers(Consumer<String> handler) {
        consumer.worker()
                .handle(queue.type(), options, (payload, context) -> {
                    if (!payload.startsWith(HOG)) {
                        handler.accept(payload);
                    }
                })
                .start();
    }

    @Override
    public void close() {
        consumer.close();
        producer.close();
        clients.close();
    }

    private Map<String, Object> shape(JsonNode request) {
        groups = request.path("groups").asInt();
        priorities = request.path("priorities").asInt(1);
        boolean isOrdered = request.path("ordered").asBoolean();
        queue = producer.queue(groups == 0 ? PLAIN : isOrdered ? PLAIN.orderedGroups() : PLAIN.fairGroups());
        return Map.of();
    }

    /** Stores due tasks in one group, whose payloads are as long as the others'. */
    private Map<String, Object> fillHog(JsonNode request) {
        Task<String> task = Task.of(HOG + ".".repeat(97)).group(HOG);
        for (int left = request.path("count").asInt(); left > 0; left -= BULK) {
            queue.scheduleAll(Collections.nCopies(Math.min(left, BULK), task));
        }
        return Map.of();
    }

    /** Pauses, limits or frees that group, and tells how many of its tasks are left. */
    private Map<String, Object> holdHog(JsonNode request) {
        TaskGroup<String> hog = queue.group(HOG);
        String how = request.path("how").asText();
        hog.limits(how.equals("limited") ? Limits.none().rate(1000, Duration.ofSeconds(1)) : Limits.none());
        if (how.equals("paused")) {
            hog.pause();
        } else {
            hog.resume();
        }
        return Map.of("count", hog.counts().waiting());
    }

    /** Starts a worker, and returns once each of so many groups has spent its rate and still has a due task. */
    private Map<String, Object> block(JsonNode request) throws InterruptedException {
        int count = request.path("count").asInt();
        options = options.groupLimits(Limits.none().rate(1, Duration.ofDays(1)));
        for (int first = 0; first < 2 * count; first += BULK) {
            queue.scheduleAll(IntStream.range(first, Math.min(2 * count, first + BULK))
                    .mapToObj(i -> Task.of("blocked").group("group-" + i % count))
                    .toList());
        }
        CountDownLatch started = new CountDownLatch(count);
        startWorkers(payload -> started.countDown());
        if (!started.await(1, TimeUnit.MINUTES)) {
            throw new IllegalStateException(started.getCount() + " groups never started a task");
        }
        return Map.of();
    }

    /** Stops the worker, so that its last runs are reported, and counts the tasks and groups that are left. */
    private Map<String, Object> unfinished() {
        consumer.close();
        TypeStats stats = producer.admin().stats(PLAIN.name());
        return Map.of(
                "count",
                stats.waiting()
                        + stats.running()
                        + stats.groups().map(GroupStats::groups).orElse(0L));
    }

    private Task<String> toTask(SampleTask sample) {
        int index = SampleTask.indexOf(sample.payload());
        Task<String> task = DuetimeSubject.toTask(sample).priority(Math.floorMod(index, priorities));
        return groups == 0 ? task : task.group("group-" + Math.floorMod(index, groups));
    }
}
