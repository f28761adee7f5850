package io.duetime.internal.handling;

import io.duetime.TaskInterceptor;
import java.util.List;
import java.util.Queue;

/** A type's handler, and the way in which it takes its tasks: one by one, or in bulks. Thread-safe. */
public interface Handling {
    /**
     * Returns the intake for one worker.
     *
     * @param ready where the intake puts the tasks of each call, once that call may start
     * @param manual whether a test decides when tasks run, so that nothing should depend on real time
     */
    <C extends Claimed> Intake<C> intake(Queue<List<C>> ready, boolean manual);

    /** Decodes the payloads and calls the handler, within the interceptors. */
    void call(List<? extends Claimed> tasks, List<TaskInterceptor> interceptors) throws Exception;
}
