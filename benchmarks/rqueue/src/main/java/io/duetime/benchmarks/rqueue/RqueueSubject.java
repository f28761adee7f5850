package io.duetime.benchmarks.rqueue;

import static io.duetime.benchmarks.rqueue.RqueueApplication.QUEUE;

import com.github.sonus21.rqueue.core.EndpointRegistry;
import com.github.sonus21.rqueue.core.RqueueMessageEnqueuer;
import com.github.sonus21.rqueue.core.RqueueMessageManager;
import com.github.sonus21.rqueue.listener.RqueueMessageListenerContainer;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Rqueue in a Spring Boot application. */
public final class RqueueSubject implements Subject {
    private static final int BULK_THREADS = 16;

    private final ConfigurableApplicationContext context;
    private final RqueueMessageEnqueuer enqueuer;
    private final RqueueMessageManager manager;
    private final ExecutorService bulk = Executors.newFixedThreadPool(BULK_THREADS);

    private RqueueSubject(Setup setup) {
        context = SpringApplication.run(
                RqueueApplication.class, "--spring.data.redis.url=" + setup.address(), "--slots=" + setup.slots());
        enqueuer = context.getBean(RqueueMessageEnqueuer.class);
        manager = context.getBean(RqueueMessageManager.class);
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(RqueueSubject::new, Map.of());
    }

    @Override
    public void schedule(SampleTask task) {
        long delay = Math.max(0, task.dueMillis() - System.currentTimeMillis());
        if (!enqueuer.enqueueIn(QUEUE, task.id(), task.payload(), delay)) {
            throw new IllegalStateException(task.id() + " was not stored");
        }
    }

    /** Rqueue has no call for many tasks, so threads share them. */
    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        tasks.stream()
                .map(task -> CompletableFuture.runAsync(() -> schedule(task), bulk))
                .toList()
                .forEach(CompletableFuture::join);
    }

    @Override
    public boolean cancel(SampleTask task) {
        return manager.deleteMessage(QUEUE, task.id());
    }

    @Override
    public long waiting() {
        String key = EndpointRegistry.get(QUEUE).getScheduledQueueName();
        return Objects.requireNonNull(
                context.getBean(StringRedisTemplate.class).opsForZSet().zCard(key));
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        context.getBean(RqueueApplication.class).handleWith(handler);
        context.getBean(RqueueMessageListenerContainer.class).start();
    }

    @Override
    public void close() {
        bulk.shutdownNow();
        context.close();
    }
}
