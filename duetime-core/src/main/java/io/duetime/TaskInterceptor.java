package io.duetime;

import java.util.List;

/** Carries context such as trace, MDC or tenant from scheduling into the run. Meant to be implemented. */
public interface TaskInterceptor {
    /** Called on the scheduling thread. Returns the task to store, usually with more headers. */
    default <T> Task<T> beforeSchedule(String type, Task<T> task) {
        return task;
    }

    /** Called on the handler's thread, around the decoding of the payload and the handler. */
    default void aroundRun(TaskContext context, Invocation run) throws Exception {
        run.proceed();
    }

    /**
     * Called in place of {@link #aroundRun} for a {@link BulkHandler}, once per call. The tasks may come from different
     * traces or tenants.
     */
    default void aroundBulk(List<TaskContext> contexts, Invocation run) throws Exception {
        run.proceed();
    }

    /** The later interceptors and the handler. */
    @FunctionalInterface
    interface Invocation {
        void proceed() throws Exception;
    }
}
