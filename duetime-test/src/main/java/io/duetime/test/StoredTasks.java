package io.duetime.test;

import io.duetime.Admin;
import io.duetime.Duetime;
import io.duetime.Histories;
import io.duetime.Page;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and describes what Redis holds of one type. */
final class StoredTasks<T> {
    private static final int PAGE = 1000;
    private static final int DESCRIBED = 10;

    private final Admin admin;
    private final TaskQueue<T> queue;

    StoredTasks(Duetime duetime, TaskType<T> type) {
        admin = duetime.admin();
        queue = duetime.queue(type);
    }

    String type() {
        return queue.type().name();
    }

    TypeStats stats() {
        return admin.stats(type());
    }

    Optional<TaskInfo> find(Optional<String> group, String id) {
        return group.isPresent() ? queue.group(group.get()).find(id) : queue.find(id);
    }

    Histories histories(Optional<String> group) {
        return group.<Histories>map(queue::group).orElse(queue);
    }

    List<T> waitingPayloads() {
        List<T> payloads = new ArrayList<>();
        String cursor = null;
        do {
            Page<TaskInfo> page = admin.list(type(), TaskState.WAITING, cursor, PAGE);
            page.items().forEach(task -> payloads.add(payload(task)));
            cursor = page.next().orElse(null);
        } while (cursor != null);
        return List.copyOf(payloads);
    }

    @SuppressWarnings("unchecked") // The codec is asked for the type's own payload type.
    T payload(TaskInfo task) {
        TaskType<T> type = queue.type();
        try {
            return (T) type.codec().orElseThrow().decode(task.payload(), type.payloadType());
        } catch (IOException e) {
            throw new AssertionError("the payload of " + type + " task " + task.id() + " cannot be decoded", e);
        }
    }

    /** Lists the first waiting and dead tasks, whose errors usually explain a failed assertion. */
    String describeAll() {
        String lines = Stream.of(TaskState.WAITING, TaskState.DEAD)
                .flatMap(state -> admin.list(type(), state, null, DESCRIBED).items().stream())
                .map(task -> "\n  " + task.id()
                        + task.group().map(name -> " in group " + name).orElse("") + " " + describe(task))
                .collect(Collectors.joining());
        return lines.isEmpty() ? "\n  no task is waiting or dead" : lines;
    }

    static String describe(TaskInfo task) {
        return "is " + task.state().name().toLowerCase(Locale.ROOT)
                + task.nextRunAt().map(time -> " until " + time).orElse("")
                + task.blockedBy().map(reason -> " (blocked by " + reason + ")").orElse("")
                + task.deadReason().map(reason -> " (" + reason + ")").orElse("")
                + task.lastError()
                        .flatMap(error -> error.lines().findFirst())
                        .map(line -> ", last error: " + line)
                        .orElse("");
    }
}
