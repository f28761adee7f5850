package io.duetime.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.BatchInfo;
import io.duetime.BatchState;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Submits one batch at a time to a running worker. benchmarks/bullmq/flows.js does the same with BullMQ. */
public final class BatchSubject extends DuetimeSubject {
    private static final TaskType<String> FINAL_STEP = TaskType.of("final", String.class);
    private static final int SMALL_BATCH = 10;
    private static final int PATIENCE_SECONDS = 100;

    private final AtomicInteger finalSteps = new AtomicInteger();
    private volatile Progress current = new Progress("", 0);

    private BatchSubject(Setup setup) {
        super(setup);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(
                BatchSubject::new,
                Map.of(
                        "batch",
                        (subject, request) -> ((BatchSubject) subject).runLargeBatch(request),
                        "ends",
                        (subject, request) -> ((BatchSubject) subject).runSmallBatches(request),
                        "checkEnded",
                        (subject, request) -> ((BatchSubject) subject).checkEnded(request)));
    }

    private Map<String, Object> runLargeBatch(JsonNode request) throws Exception {
        Progress batch = new Progress("large", request.path("count").asInt());
        batch.membersMayEnd.complete(true);
        startWorker();
        long start = System.nanoTime();
        submit(batch, 0);
        long nanos = batch.awaitFinalStep() - start;
        return Map.of("count", batch.size, "nanos", nanos);
    }

    /** The members end only after the submit, so that the final step waits for nothing but the last of them. */
    private Map<String, Object> runSmallBatches(JsonNode request) throws Exception {
        long[] micros = new long[request.path("count").asInt()];
        startWorker();
        for (int i = 0; i < micros.length; i++) {
            Progress batch = new Progress("small-" + i, SMALL_BATCH);
            submit(batch, i * SMALL_BATCH);
            batch.membersMayEnd.complete(true);
            micros[i] = (batch.awaitFinalStep() - batch.lastEnd()) / 1000;
        }
        return Map.of("micros", micros);
    }

    private void startWorker() {
        consumers
                .get(0)
                .worker()
                .handle(type, options, (payload, context) -> current.runMember(payload))
                .handle(FINAL_STEP, (batchId, context) -> {
                    finalSteps.incrementAndGet();
                    current.runFinalStep(batchId);
                })
                .start();
    }

    private void submit(Progress batch, int firstIndex) {
        current = batch;
        producer.batch(batch.id)
                .add(
                        type,
                        IntStream.range(firstIndex, firstIndex + batch.size)
                                .mapToObj(index -> SampleTask.tracked(index, 0))
                                .map(task -> Task.of(task.payload()).id(task.id())))
                .then(FINAL_STEP, Task.of(batch.id))
                .submit();
    }

    /** Stops the worker, so that a final step which was scheduled twice has either run or is still stored. */
    private Map<String, Object> checkEnded(JsonNode request) {
        int batches = request.path("batches").asInt();
        consumers.forEach(Duetime::close);
        Progress last = current;
        BatchInfo stored = producer.batches().find(last.id).orElseThrow();
        if (stored.state() != BatchState.COMPLETED || stored.completed() != last.size) {
            throw new IllegalStateException("the batch is " + stored.state() + " with " + stored.completed() + " of "
                    + last.size + " members completed");
        }
        long steps =
                finalSteps.get() + producer.admin().stats(FINAL_STEP.name()).waiting();
        if (steps != batches) {
            throw new IllegalStateException(batches + " batches had " + steps + " final steps");
        }
        return Map.of();
    }

    /** What the handlers have seen of one batch. It takes a bit per member, so that the heap is left to Duetime. */
    private static final class Progress {
        final String id;
        final int size;
        final CompletableFuture<Boolean> membersMayEnd = new CompletableFuture<>();
        private final CompletableFuture<Long> finalStepStart = new CompletableFuture<>();
        private final BitSet ran = new BitSet();
        private long lastEnd;

        Progress(String id, int size) {
            this.id = id;
            this.size = size;
        }

        void runMember(String payload) {
            membersMayEnd.join();
            int index = SampleTask.indexOf(payload);
            synchronized (this) {
                ran.set(index);
                lastEnd = System.nanoTime();
            }
        }

        synchronized void runFinalStep(String batchId) {
            long start = System.nanoTime();
            if (batchId.equals(id) && ran.cardinality() == size) {
                finalStepStart.complete(start);
            } else {
                finalStepStart.completeExceptionally(
                        new IllegalStateException("the final step of " + batchId + " ran when " + this));
            }
        }

        long awaitFinalStep() throws InterruptedException, ExecutionException {
            try {
                return finalStepStart.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            } catch (TimeoutException e) {
                throw new IllegalStateException("no final step in time: " + this, e);
            }
        }

        synchronized long lastEnd() {
            return lastEnd;
        }

        @Override
        public synchronized String toString() {
            return ran.cardinality() + " of the " + size + " members of " + id + " had run";
        }
    }
}
