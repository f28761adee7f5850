package io.duetime.benchmarks.systems;

import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.redisson.api.RBlockingQueue;
import org.redisson.api.RDelayedQueue;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.slf4j.LoggerFactory;

/** Redisson's RDelayedQueue, with a thread in {@code take()} on each of several clients and a pool behind them. */
@SuppressWarnings("deprecation")
public final class DelayedQueueSubject implements Subject {
    private static final String QUEUE = "bench";
    /** Each client draws its own timer tick at random. With several, the first to fire moves the tasks. */
    private static final int CLIENTS = 4;

    private static final int OFFERS_IN_FLIGHT = 64;

    private final Clients clients;
    private final RDelayedQueue<String> delayed;
    private final List<RedissonClient> consumers;
    private final ExecutorService takers = Executors.newFixedThreadPool(CLIENTS);
    private final ExecutorService handlers;

    private DelayedQueueSubject(Setup setup) {
        handlers = Executors.newFixedThreadPool(setup.slots());
        clients = new Clients(setup.address());
        RedissonClient producer = clients.connect();
        delayed = producer.getDelayedQueue(destination(producer));
        // Ends only this client's mover, so that overdue tasks stay where they are until workers start.
        delayed.destroy();
        consumers = Stream.generate(clients::connect).limit(CLIENTS).toList();
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(DelayedQueueSubject::new, Map.of());
    }

    @Override
    public void schedule(SampleTask task) {
        delayed.offer(task.payload(), delay(task, System.currentTimeMillis()), TimeUnit.MILLISECONDS);
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) throws InterruptedException {
        // Counted from one instant, the delays make due times rise with the order of offers: the queue's best case.
        long now = System.currentTimeMillis();
        Semaphore window = new Semaphore(OFFERS_IN_FLIGHT);
        List<CompletableFuture<Void>> offers = new ArrayList<>();
        for (SampleTask task : tasks) {
            window.acquire();
            offers.add(delayed.offerAsync(task.payload(), delay(task, now), TimeUnit.MILLISECONDS)
                    .toCompletableFuture()
                    .whenComplete((done, failure) -> window.release()));
        }
        offers.forEach(CompletableFuture::join);
    }

    @Override
    public boolean cancel(SampleTask task) {
        return delayed.remove(task.payload());
    }

    @Override
    public long waiting() {
        return delayed.size();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        for (RedissonClient consumer : consumers) {
            takers.execute(() -> takeUntilClosed(consumer, handler));
        }
    }

    @Override
    public void close() {
        takers.shutdownNow();
        clients.close();
        handlers.shutdownNow();
    }

    private void takeUntilClosed(RedissonClient consumer, Consumer<String> handler) {
        RBlockingQueue<String> ready = destination(consumer);
        consumer.getDelayedQueue(ready);
        while (!takers.isShutdown()) {
            try {
                String payload = ready.take();
                handlers.execute(() -> handler.accept(payload));
            } catch (InterruptedException closed) {
                return;
            } catch (RuntimeException e) {
                if (!takers.isShutdown()) {
                    LoggerFactory.getLogger(DelayedQueueSubject.class).warn("take() failed: {}", e.toString());
                }
            }
        }
    }

    private static RBlockingQueue<String> destination(RedissonClient client) {
        return client.getBlockingQueue(QUEUE, StringCodec.INSTANCE);
    }

    private static long delay(SampleTask task, long now) {
        return Math.max(0, task.dueMillis() - now);
    }
}
