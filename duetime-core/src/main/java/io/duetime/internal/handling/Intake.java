package io.duetime.internal.handling;

import io.duetime.internal.support.Ticks;
import java.time.Duration;

/** Sorts one worker's claims of one type into calls of the handler. The defaults suit one that keeps no task back. */
public interface Intake<C extends Claimed> {
    /** Tells an intake whether to wait for more claims. */
    @FunctionalInterface
    interface Supply {
        /** Tells whether tasks that were due by this tick are still being fetched, in turns sent after the other. */
        boolean hasMoreDueBy(long tick, long turnsSentAfter);
    }

    void add(C task, long now);

    /** Returns how many tasks a slot is expected to take. */
    default int tasksPerSlot() {
        return 1;
    }

    /** Returns how many tasks to ask for, if so many slots have no call yet. */
    default int room(int slots) {
        return slots;
    }

    /** Makes ready the calls that should wait for no more tasks. Returns the tick at which to call this again. */
    default long release(int slots, Supply supply, long now) {
        return Ticks.NEVER;
    }

    default void releaseAll() {}

    /** Tells whether every task is in a call that is ready. */
    default boolean isEmpty() {
        return true;
    }

    /** Returns for how long after its claim a task may wait for a slot. It then goes back, for other workers. */
    default Duration longestHold() {
        return Duration.ZERO;
    }
}
