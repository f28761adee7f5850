package io.duetime;

import io.duetime.internal.check.Checks;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A schedule for {@link Schedules#putAll}. Immutable.
 *
 * @param <T> the payload type
 */
public final class Schedule<T> {
    private final String name;
    private final Recurrence recurrence;
    private final T payload;
    private final int priority;
    private final @Nullable String group;
    private final int shards;
    private final @Nullable FinalStep<?> finalStep;

    private Schedule(
            String name,
            Recurrence recurrence,
            T payload,
            int priority,
            @Nullable String group,
            int shards,
            @Nullable FinalStep<?> finalStep) {
        this.name = Checks.name("schedule name", name);
        this.recurrence = Checks.notNull("recurrence", recurrence);
        this.payload = Checks.notNull("payload", payload);
        this.priority = priority;
        this.group = group;
        this.shards = shards;
        this.finalStep = finalStep;
    }

    public static <T> Schedule<T> of(String name, Recurrence recurrence, T payload) {
        return new Schedule<>(name, recurrence, payload, 0, null, 1, null);
    }

    public String name() {
        return name;
    }

    public Recurrence recurrence() {
        return recurrence;
    }

    public T payload() {
        return payload;
    }

    /** Returns a copy whose occurrences have this {@link Task#priority}. */
    public Schedule<T> priority(int value) {
        return new Schedule<>(name, recurrence, payload, Checks.priority(value), group, shards, finalStep);
    }

    public int priority() {
        return priority;
    }

    /** Returns a copy whose occurrences are in this group. {@link TaskGroup#schedules} then finds it by its name. */
    public Schedule<T> group(String value) {
        return new Schedule<>(name, recurrence, payload, priority, Checks.name("group", value), shards, finalStep);
    }

    public Optional<String> group() {
        return Optional.ofNullable(group);
    }

    /**
     * Returns a copy of which each occurrence is this many tasks, which spread over the workers. Each finds its part of
     * the work by {@link TaskContext#shard}. The occurrence is unfinished until all have ended. Default: 1.
     *
     * @param count from 1 to 256
     */
    public Schedule<T> shards(int count) {
        return new Schedule<>(
                name,
                recurrence,
                payload,
                priority,
                group,
                Checks.between("shards", count, 1, Shard.MAX_COUNT),
                finalStep);
    }

    public int shards() {
        return shards;
    }

    /**
     * Returns a copy with a final step: a task of any type, scheduled once for each occurrence of which all shards have
     * completed. Its {@link TaskContext#dueAt} is the occurrence's.
     */
    public <S> Schedule<T> then(TaskType<S> type, S stepPayload) {
        return new Schedule<>(name, recurrence, payload, priority, group, shards, new FinalStep<>(type, stepPayload));
    }

    public Optional<FinalStep<?>> finalStep() {
        return Optional.ofNullable(finalStep);
    }

    /**
     * A schedule's final step. Immutable.
     *
     * @param <S> its payload type
     */
    public static final class FinalStep<S> {
        private final TaskType<S> type;
        private final S payload;

        private FinalStep(TaskType<S> type, S payload) {
            this.type = Checks.notNull("type of the final step", type);
            this.payload = Checks.notNull("payload of the final step", payload);
        }

        public TaskType<S> type() {
            return type;
        }

        public S payload() {
            return payload;
        }
    }
}
