package io.duetime.test;

import io.duetime.BatchResult;
import io.duetime.Task;
import io.duetime.TaskType;
import java.util.ArrayList;
import java.util.List;

/** Remembers the members that a handler adds through a {@link TestTaskContext}. Thread-safe. */
final class TestBatch {
    private record Added(String type, Task<?> task) {}

    private record Result(
            String batchId,
            boolean wasAlreadySubmitted,
            long added,
            long repeated,
            long idsTaken,
            List<String> someTakenIds)
            implements BatchResult {}

    private final String id;
    private final List<Added> members = new ArrayList<>();

    TestBatch(String id) {
        this.id = id;
    }

    String id() {
        return id;
    }

    synchronized BatchResult add(TaskType<?> type, Iterable<? extends Task<?>> tasks) {
        int before = members.size();
        tasks.forEach(task -> members.add(new Added(type.name(), task)));
        return new Result(id, false, members.size() - before, 0, 0, List.of());
    }

    @SuppressWarnings("unchecked") // They were added under this type.
    synchronized <T> List<Task<T>> added(TaskType<T> type) {
        return members.stream()
                .filter(one -> one.type().equals(type.name()))
                .map(one -> (Task<T>) one.task())
                .toList();
    }
}
