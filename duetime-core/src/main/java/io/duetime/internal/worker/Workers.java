package io.duetime.internal.worker;

import io.duetime.DuetimeException;
import io.duetime.RunListener;
import io.duetime.TaskInterceptor;
import io.duetime.Worker;
import io.duetime.internal.batches.DefaultBatches;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** An instance's workers and what they share. Thread-safe. */
public final class Workers {
    private final Shared shared;
    private final Queues queues;
    private final Loop loop = new Loop(this::repair);
    private final Gate gate;
    private final boolean manual;
    private final List<DefaultWorker> live = new CopyOnWriteArrayList<>();
    private boolean closed;

    public Workers(
            Store store,
            Queues queues,
            List<TaskInterceptor> interceptors,
            List<RunListener> listeners,
            boolean manual) {
        this.queues = queues;
        this.manual = manual;
        this.gate = new Gate(manual);
        this.shared = new Shared(store, loop, gate, listeners, interceptors, queues, new DefaultBatches(store, queues));
    }

    public Worker.Builder builder() {
        return new WorkerBuilder(this, queues);
    }

    public List<Worker> live() {
        return List.copyOf(live);
    }

    public boolean hasManualRuns() {
        return manual;
    }

    public void runDue(Duration timeout) {
        long deadline = Ticks.after(timeout);
        // A test may have moved its clock so far that declared schedules look orphaned, so declare them again.
        Futures.await(Futures.forEach(List.copyOf(live), DefaultWorker::declare));
        CompletableFuture<Boolean> quiet = new CompletableFuture<>();
        loop.retain(quiet);
        // The loop normally completes this by the deadline. This time-out covers an Error that loses our message to it.
        var unused = quiet.completeOnTimeout(false, timeout.plusSeconds(1).toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(() -> loop.release(quiet));
        loop.execute(() -> {
            gate.beginManualRound();
            runUntilQuiet(deadline, quiet);
        });
        if (!Futures.await(quiet)) {
            throw new DuetimeException(
                    "Tasks were still running, or Redis had not answered, after " + timeout.toMillis() + " ms", null);
        }
    }

    /** Stops all workers side by side, and then runs the action. */
    public void close(Runnable afterwards) {
        synchronized (this) {
            closed = true;
        }
        DefaultWorker.await(Futures.forEach(List.copyOf(live), DefaultWorker::stop)
                .thenRunAsync(afterwards, shared.store().background()));
    }

    synchronized void add(DefaultWorker worker) {
        if (closed) {
            throw new IllegalStateException("This Duetime instance is closed");
        }
        loop.retain(worker);
        live.add(worker);
    }

    void remove(DefaultWorker worker) {
        live.remove(worker);
        loop.release(worker);
    }

    Shared shared() {
        return shared;
    }

    private void runUntilQuiet(long deadline, CompletableFuture<Boolean> quiet) {
        long before = gate.activity();
        live.forEach(DefaultWorker::lookNow);
        whenIdle(deadline, inTime -> {
            // Tasks that expire or lose their workers die with no run, so the dead are looked at after the turns.
            live.forEach(DefaultWorker::lookAtTheDead);
            whenIdle(deadline, idle -> {
                if (inTime && idle && gate.activity() != before) {
                    runUntilQuiet(deadline, quiet);
                } else {
                    gate.endManualRound();
                    quiet.complete(inTime && idle);
                }
            });
        });
    }

    private void whenIdle(long deadline, Consumer<Boolean> then) {
        loop.when(() -> live.stream().allMatch(DefaultWorker::isIdle), deadline, then);
    }

    private void repair() {
        live.forEach(DefaultWorker::repair);
    }
}
