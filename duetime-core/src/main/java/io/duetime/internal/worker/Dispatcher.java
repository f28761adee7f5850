package io.duetime.internal.worker;

import io.duetime.internal.support.OncePerMinute;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets invocations onto threads without ever blocking the loop. A thread that takes one from the queue first starts
 * another thread if more are waiting. So slow handlers each get a thread, and quick ones share a few. Thread-safe.
 */
final class Dispatcher {
    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);

    /**
     * Limits our threads inside the executor's {@code execute}. If that runs handlers on the calling thread, running
     * and stuck ones need up to two per slot, so we allow one more.
     */
    private static final int MAX_CALLS_PER_SLOT = 3;

    private final Executor threads;
    private final @Nullable Executor applications;
    private final int maxCalls;
    private final Runnable onEmptied;
    private final Queue<Invocation> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean threadCalled = new AtomicBoolean();
    private final AtomicInteger calls = new AtomicInteger();
    private final OncePerMinute refusals = new OncePerMinute();

    Dispatcher(Executor threads, @Nullable Executor applications, int slots, Runnable onEmptied) {
        this.threads = threads;
        this.applications = applications;
        this.maxCalls = MAX_CALLS_PER_SLOT * slots;
        this.onEmptied = onEmptied;
    }

    void submit(Invocation run) {
        waiting.add(run);
        callThread();
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    /** An Error may have ended the thread that we asked for before it took a run, so we ask again. */
    void repair() {
        threadCalled.set(false);
        if (hasWaiting()) {
            callThread();
        }
    }

    private void callThread() {
        if (!threadCalled.get() && threadCalled.compareAndSet(false, true)) {
            try {
                threads.execute(this::drain);
            } catch (RuntimeException | OutOfMemoryError e) {
                threadCalled.set(false);
                for (Invocation run = waiting.poll(); run != null; run = waiting.poll()) {
                    refuse(run, e);
                }
            }
        }
    }

    private void drain() {
        threadCalled.set(false);
        for (Invocation run = waiting.poll(); run != null; run = waiting.poll()) {
            if (hasWaiting()) {
                callThread();
            } else {
                onEmptied.run();
            }
            if (applications == null) {
                run.run();
            } else {
                handOver(run, applications);
            }
        }
    }

    /** Passes the run to the application's executor, unless too many of our threads are already blocked in it. */
    private void handOver(Invocation run, Executor executor) {
        try {
            if (calls.incrementAndGet() > maxCalls) {
                throw new RejectedExecutionException(maxCalls + " earlier calls of the executor have not returned");
            }
            executor.execute(run);
        } catch (Throwable e) {
            refuse(run, e);
        } finally {
            calls.decrementAndGet();
        }
    }

    private void refuse(Invocation run, Throwable cause) {
        run.refuse();
        if (refusals.mayWarn()) {
            Failures.log(() -> log.warn(
                    "{} got no thread, and goes back at no cost. Is the executor smaller than the concurrency?",
                    run,
                    cause));
        }
    }
}
