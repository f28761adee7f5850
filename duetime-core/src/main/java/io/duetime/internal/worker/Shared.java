package io.duetime.internal.worker;

import io.duetime.RunListener;
import io.duetime.TaskInterceptor;
import io.duetime.internal.batches.DefaultBatches;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import java.util.List;

/** What all workers of an instance have in common. */
record Shared(
        Store store,
        Loop loop,
        Gate gate,
        List<RunListener> listeners,
        List<TaskInterceptor> interceptors,
        Queues queues,
        DefaultBatches batches) {}
