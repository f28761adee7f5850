package io.duetime.internal.outbox;

import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.type.GroupRules;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Checks and encodes changes as the direct calls do, but with no call to Redis. Thread-safe. */
public final class Changes {
    private final Store store;
    private final Queues queues;

    Changes(Store store, Queues queues) {
        this.store = store;
        this.queues = queues;
    }

    public <T> NewRow schedule(TaskQueue<T> queue, Task<? extends T> task) {
        TaskType<T> type = typeOf(queue);
        return rowOf(type, Change.schedule(Needs.of(type), queues.encode(type, task)));
    }

    public <T> List<NewRow> scheduleAll(TaskQueue<T> queue, List<? extends Task<? extends T>> tasks) {
        return Checks.each("tasks", tasks, task -> schedule(queue, task));
    }

    public NewRow cancel(TaskQueue<?> queue, Optional<String> group, String id) {
        TaskType<?> type = typeOf(queue);
        return rowOf(type, Change.cancel(Needs.of(type), storedId(type, group, id)));
    }

    public NewRow reschedule(TaskQueue<?> queue, Optional<String> group, String id, Instant time) {
        return reschedule(queue, group, id, DueTime.at(Checks.time("due time", time, store.roughTime())));
    }

    public NewRow reschedule(TaskQueue<?> queue, Optional<String> group, String id, Duration delay) {
        return reschedule(queue, group, id, DueTime.after(Checks.delay("delay", delay)));
    }

    /** Says in a few words what a row's content does, such as {@code cancel "order-42"}. */
    public static String describe(byte[] content) {
        try {
            return Change.decode(content).map(Change::describe).orElse("a change of a later release");
        } catch (IllegalArgumentException damaged) {
            return "a damaged change";
        }
    }

    private NewRow reschedule(TaskQueue<?> queue, Optional<String> group, String id, DueTime due) {
        TaskType<?> type = typeOf(queue);
        return rowOf(type, Change.reschedule(Needs.of(type), storedId(type, group, id), due));
    }

    private <T> TaskType<T> typeOf(TaskQueue<T> queue) {
        queues.checkNamespaceOf(Checks.notNull("queue", queue));
        return queue.type();
    }

    private static String storedId(TaskType<?> type, Optional<String> group, String id) {
        group.ifPresent(name -> Checks.name("group", name));
        GroupRules.checkTask(type.name(), type.groups(), group, 0);
        return Grouped.joinId(group, Checks.id(id));
    }

    private NewRow rowOf(TaskType<?> type, Change change) {
        long route = change.route(
                store.settings().namespace(), type.name(), change.orderedGroup().isPresent());
        return new NewRow(type.name(), route, Grouped.nameOf(change.storedId()), change.encode());
    }
}
