package io.duetime;

import java.util.List;

/**
 * Does the work of many tasks of one type in one call. Meant to be implemented. A task runs at least once, so tolerate
 * a repeat.
 *
 * @param <T> the payload type
 */
@FunctionalInterface
public interface BulkHandler<T> {
    /** The largest size that a bulk handler may ask for. */
    int MAX_SIZE = 10_000;

    /**
     * Returns when done. That completes each task on which {@link BulkTask#fail} was not called. If it throws, none
     * completes: all spend an attempt and come back in smaller bulks. A throw sends a task to the dead only if that
     * task was alone in the call.
     *
     * @param tasks at least one; the list cannot be changed
     */
    void handle(List<BulkTask<T>> tasks) throws Exception;
}
