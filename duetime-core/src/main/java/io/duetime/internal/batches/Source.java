package io.duetime.internal.batches;

import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.queue.TaskEncoder;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Partition;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.batches.BatchStore;
import io.duetime.internal.store.batches.Member;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.Routing;
import io.duetime.internal.store.tasks.NewTask;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Tasks of one type on their way into a batch. */
final class Source<T> {
    /** A task that is checked and encoded, but has a place in no batch yet. */
    record Candidate(Source<?> source, NewTask task, boolean hasId) {
        /** Returns what tells it from another task without an id. Times and headers may differ between two calls. */
        byte[] identity() {
            byte[] payload = Body.decodeOrRaw(task.body()).payload();
            byte[] place = Bytes.of(
                    source.type.name() + "\0" + Grouped.groupOf(task.storedId()).orElse(""));
            return Bytes.putSized(ByteBuffer.allocate(Short.BYTES + place.length + payload.length), place)
                    .put(payload)
                    .array();
        }

        Member withOwnId() {
            return source.member(task, task.storedId());
        }

        Member withId(String id) {
            return source.member(task, Grouped.join(Grouped.groupOf(task.storedId()), id));
        }
    }

    private final TaskType<T> type;
    private final TaskEncoder<T> encoder;
    private final Needs needs;
    private final Collection<? extends Task<? extends T>> checkable;
    private final Supplier<Stream<? extends Task<? extends T>>> tasks;
    private final Runnable close;
    private List<Partition> partitions = List.of();

    private Source(
            Queues queues,
            TaskType<T> declared,
            Collection<? extends Task<? extends T>> checkable,
            Supplier<Stream<? extends Task<? extends T>>> tasks,
            Runnable close) {
        this.close = close;
        this.type = queues.resolve(declared);
        this.encoder = queues.encoder(type);
        this.needs = Needs.of(type).and(Feature.BATCHES);
        this.checkable = checkable;
        this.tasks = tasks;
    }

    static <T> Source<T> of(Queues queues, TaskType<T> type, Iterable<? extends Task<? extends T>> tasks) {
        return new Source<>(
                queues,
                type,
                Checks.notNull("members", tasks) instanceof Collection<? extends Task<? extends T>> all
                        ? all
                        : List.of(),
                () -> StreamSupport.stream(tasks.spliterator(), false),
                () -> {});
    }

    static <T> Source<T> of(Queues queues, TaskType<T> type, Stream<? extends Task<? extends T>> tasks) {
        Checks.notNull("members", tasks);
        return new Source<>(queues, type, List.of(), () -> tasks, tasks::close);
    }

    /** Refuses what can be known to be wrong without using up a stream, and then opens the types. */
    static void prepare(Store store, List<Source<?>> members, Collection<Source<?>> steps) {
        long known =
                members.stream().mapToLong(source -> source.checkable.size()).sum();
        Chunks.refuseIfTooMany(known);
        List<Source<?>> all = Stream.concat(members.stream(), steps.stream()).toList();
        all.forEach(Source::check);
        // Opening raises a type for good, so the declared counts are checked before, and the stored ones after.
        refuseTooManyPartitions(all, source -> source.type.partitions().orElse(1));
        for (Source<?> source : all) {
            source.partitions = Futures.await(store.type(source.type).open(source.needs));
        }
        refuseTooManyPartitions(all, source -> source.partitions.size());
    }

    private static void refuseTooManyPartitions(List<Source<?>> sources, ToIntFunction<Source<?>> count) {
        Map<String, Integer> byType = new HashMap<>();
        sources.forEach(source -> byType.merge(source.type.name(), count.applyAsInt(source), Math::max));
        if (byType.values().stream().mapToInt(Integer::intValue).sum() > BatchStore.MAX_SHARES) {
            throw MemberWriter.tooManyPartitions();
        }
    }

    /** The stream pushes its tasks, since pulling them from one with a {@code flatMap} would buffer each inner stream. */
    void forEach(Consumer<Candidate> action) {
        try (Stream<? extends Task<? extends T>> stream = tasks.get()) {
            stream.sequential().forEachOrdered(given -> {
                Task<? extends T> task = encoder.intercept(given);
                action.accept(new Candidate(this, encode(task), task.id().isPresent()));
            });
        }
    }

    /** Closes a stream that was not read. */
    void close() {
        close.run();
    }

    private void check() {
        int index = 0;
        for (Task<? extends T> task : checkable) {
            try {
                var unused = encode(Checks.notNull("task", task));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "Task " + index + " of type " + Checks.quote(type.name()) + ": " + e.getMessage(), e);
            }
            index++;
        }
    }

    private NewTask encode(Task<? extends T> task) {
        if (task.isReplacing() || task.longestWait().isPresent()) {
            throw new IllegalArgumentException(
                    task + " is replacing or debounced, but a batch's tasks never take the id of another task");
        }
        return encoder.encode(task);
    }

    private Member member(NewTask task, String storedId) {
        return new Member(
                Partition.of(partitions, Routing.keyOf(storedId)),
                storedId,
                task.due(),
                task.body(),
                needs.and(task.features()).features());
    }
}
