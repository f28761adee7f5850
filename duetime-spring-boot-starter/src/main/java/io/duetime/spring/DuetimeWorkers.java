package io.duetime.spring;

import java.util.concurrent.Executor;

/**
 * The bean that runs the application's workers, from when it is ready until just before its beans close. The
 * annotated methods and the {@link HandlerRegistrar} beans share one worker, and this adds others. Thread-safe.
 */
public interface DuetimeWorkers {
    /**
     * Adds a worker with the {@code duetime.worker.*} settings. It starts now if the application is ready, or else once
     * it is, and never if workers are disabled.
     *
     * @throws IllegalStateException if one of its types has a handler already
     */
    void add(HandlerRegistrar handlers);

    /** Like {@link #add(HandlerRegistrar)}, with the handlers run on this executor. */
    void add(HandlerRegistrar handlers, Executor executor);
}
