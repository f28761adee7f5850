package io.duetime.internal.handling;

import io.duetime.TaskContext;
import io.duetime.internal.store.turns.Turns;

/** A task that a worker holds the lease of. */
public interface Claimed {
    Turns.Claim claim();

    TaskContext context();

    /** Must not be called if the task's stored body is damaged. */
    byte[] payload();

    /** Makes this the task's outcome, whatever becomes of the others in its call. The first cause counts. */
    void failAlone(Throwable cause);
}
