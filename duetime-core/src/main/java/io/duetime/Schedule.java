package io.duetime;

import io.duetime.internal.check.Checks;

/**
 * A schedule for {@link Schedules#putAll}. Immutable.
 *
 * @param <T> the payload type
 */
public final class Schedule<T> {
    private final String name;
    private final Recurrence recurrence;
    private final T payload;

    private Schedule(String name, Recurrence recurrence, T payload) {
        this.name = Checks.name("schedule name", name);
        this.recurrence = Checks.notNull("recurrence", recurrence);
        this.payload = Checks.notNull("payload", payload);
    }

    public static <T> Schedule<T> of(String name, Recurrence recurrence, T payload) {
        return new Schedule<>(name, recurrence, payload);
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
}
