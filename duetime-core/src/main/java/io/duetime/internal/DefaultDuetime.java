package io.duetime.internal;

import io.duetime.Admin;
import io.duetime.BatchBuilder;
import io.duetime.Batches;
import io.duetime.Duetime;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.internal.batches.DefaultBatches;
import io.duetime.internal.check.Checks;
import io.duetime.internal.outbox.OutboxPort;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Store;
import io.duetime.internal.worker.Workers;
import java.time.Duration;
import java.util.List;

final class DefaultDuetime implements Duetime, OutboxPort.Owner {
    private final Store store;
    private final Queues queues;
    private final Workers workers;
    private final Admin admin;
    private final OutboxPort outboxPort;
    private final DefaultBatches batches;

    DefaultDuetime(Store store, Queues queues, Workers workers) {
        this.store = store;
        this.queues = queues;
        this.workers = workers;
        this.outboxPort = new OutboxPort(store, queues, workers.hasManualRuns());
        this.admin = new DefaultAdmin(store, queues);
        this.batches = new DefaultBatches(store, queues);
    }

    @Override
    public String namespace() {
        return store.settings().namespace();
    }

    @Override
    public <T> TaskQueue<T> queue(TaskType<T> type) {
        return queues.open(queues.resolve(type));
    }

    @Override
    public Worker.Builder worker() {
        return workers.builder();
    }

    @Override
    public List<Worker> workers() {
        return workers.live();
    }

    @Override
    public Admin admin() {
        return admin;
    }

    @Override
    public BatchBuilder batch(String id) {
        return batches.begin(id);
    }

    @Override
    public Batches batches() {
        return batches;
    }

    @Override
    public void runDue(Duration timeout) {
        outboxPort.runDue(Checks.positive("timeout", timeout), workers::runDue);
    }

    @Override
    public OutboxPort outboxPort() {
        return outboxPort;
    }

    @Override
    public void close() {
        workers.close(store::close);
    }
}
