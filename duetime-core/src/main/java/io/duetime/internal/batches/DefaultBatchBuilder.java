package io.duetime.internal.batches;

import io.duetime.BatchBuilder;
import io.duetime.BatchResult;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.batches.StepKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

final class DefaultBatchBuilder implements BatchBuilder {
    private static final Duration LONGEST_TIME = Duration.ofDays(365);

    private final Store store;
    private final Queues queues;
    private final String id;
    private final List<Source<?>> members = new ArrayList<>();
    private final Map<StepKind, Source<?>> steps = new EnumMap<>(StepKind.class);
    private Duration submitWithin = Duration.ofHours(1);
    private Duration keepFor = Duration.ofDays(7);
    private boolean thenAfterReplays;

    DefaultBatchBuilder(Store store, Queues queues, String id) {
        this.store = store;
        this.queues = queues;
        this.id = DefaultBatches.checkId(id);
    }

    @Override
    public <T> BatchBuilder add(TaskType<T> type, Task<? extends T> member) {
        return add(type, List.of(Checks.notNull("member", member)));
    }

    @Override
    public <T> BatchBuilder add(TaskType<T> type, Iterable<? extends Task<? extends T>> tasks) {
        members.add(Source.of(queues, type, tasks));
        return this;
    }

    @Override
    public <T> BatchBuilder add(TaskType<T> type, Stream<? extends Task<? extends T>> tasks) {
        members.add(Source.of(queues, type, tasks));
        return this;
    }

    @Override
    public <T> BatchBuilder then(TaskType<T> type, Task<? extends T> step) {
        return step(StepKind.THEN, "then", type, step);
    }

    @Override
    public <T> BatchBuilder orElse(TaskType<T> type, Task<? extends T> step) {
        return step(StepKind.OR_ELSE, "orElse", type, step);
    }

    @Override
    public BatchBuilder thenAfterReplays() {
        thenAfterReplays = true;
        return this;
    }

    @Override
    public BatchBuilder submitWithin(Duration time) {
        submitWithin = checkTime("submitWithin", time, Duration.ofSeconds(1));
        return this;
    }

    @Override
    public BatchBuilder keepFor(Duration time) {
        keepFor = checkTime("keepFor", time, Duration.ofMinutes(1));
        return this;
    }

    @Override
    public BatchResult submit() {
        try {
            Source.prepare(store, members, steps.values());
            Map<StepKind, Member> encoded = new EnumMap<>(StepKind.class);
            steps.forEach((kind, source) -> source.forEach(step -> encoded.put(kind, step.withOwnId())));
            return new Submission(store, id, new BatchStore.Terms(submitWithin, keepFor, thenAfterReplays, encoded))
                    .submit(members);
        } finally {
            members.forEach(Source::close);
        }
    }

    private <T> BatchBuilder step(StepKind kind, String name, TaskType<T> type, Task<? extends T> step) {
        if (steps.putIfAbsent(kind, Source.of(queues, type, List.of(Checks.notNull(name, step)))) != null) {
            throw new IllegalStateException(
                    "A batch has one " + name + " step. For several tasks, let that step submit another batch");
        }
        return this;
    }

    private static Duration checkTime(String what, Duration time, Duration shortest) {
        if (Checks.notNull(what, time).compareTo(LONGEST_TIME) > 0) {
            throw new IllegalArgumentException(what + " " + time + " is beyond the limit of 365 days");
        }
        return Checks.atLeast(what, time, shortest);
    }
}
