package io.duetime.bulk;

import static io.duetime.fixture.Fixture.PATIENCE;
import static org.awaitility.Awaitility.await;

import io.duetime.BulkHandler;
import io.duetime.BulkTask;
import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.PayloadCodec;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.Worker;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A type whose tasks have their payloads as ids, and a record of the calls of its bulk handler. */
final class Rows {
    static final TaskType<String> ROW = TaskType.of("row", String.class).codec(PayloadCodec.text());
    static final HandlerOptions DEFAULTS = HandlerOptions.defaults();

    final Duetime duetime;
    final TaskQueue<String> queue;
    final List<List<String>> calls = new CopyOnWriteArrayList<>();

    private final TaskType<String> type;

    Rows(Duetime duetime) {
        this(duetime, ROW);
    }

    Rows(Duetime duetime, TaskType<String> type) {
        this.duetime = duetime;
        this.type = type;
        this.queue = duetime.queue(type);
    }

    Rows add(String... ids) {
        queue.scheduleAll(Stream.of(ids).map(id -> Task.of(id).id(id)).toList());
        return this;
    }

    Worker handle(int size, HandlerOptions options, BulkHandler<String> handler) {
        return duetime.worker()
                .handleBulk(type, size, options, tasks -> {
                    calls.add(tasks.stream().map(task -> task.context().id()).toList());
                    handler.handle(tasks);
                })
                .start();
    }

    void run() {
        duetime.runDue(PATIENCE);
    }

    List<Integer> sizes() {
        return calls.stream().map(List::size).toList();
    }

    List<Integer> sizesOfCallsWith(String id) {
        return calls.stream().filter(call -> call.contains(id)).map(List::size).toList();
    }

    TypeStats stats() {
        return duetime.admin().stats(type.name());
    }

    long completed() {
        return stats().total(TypeStats.Total.COMPLETED);
    }

    void awaitCompleted(long count) {
        await().atMost(PATIENCE).until(() -> completed() == count);
    }

    List<TaskInfo> dead() {
        return duetime.admin().list(type.name(), TaskState.DEAD, null, 1000).items();
    }

    static boolean has(List<BulkTask<String>> tasks, String payload) {
        return tasks.stream().anyMatch(task -> task.payload().equals(payload));
    }
}
