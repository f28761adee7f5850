package io.duetime.dashboard;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.redisson.api.RedissonClient;

/** Adds a worker of its own to a shop, whose handler hangs and ignores its interrupt. */
final class Troubled implements AutoCloseable {
    static final TaskType<String> EXPORT = TaskType.of("export", String.class);

    private final Semaphore gate = new Semaphore(0);
    private final RedissonClient redisson = SharedRedis.server().newClient();
    private final Duetime duetime;
    private final String namespace;
    final String worker;

    /** Returns when the handler has begun the task {@code report-7}. */
    Troubled(Shop shop, HandlerOptions options) {
        namespace = shop.duetime.namespace();
        duetime = Duetime.builder(redisson)
                .namespace(namespace)
                .testClock(shop.clock)
                .callTimeout(Duration.ofSeconds(2))
                .build();
        duetime.queue(EXPORT).schedule(Task.of("all orders").id("report-7"));
        worker = duetime.worker()
                .name("exporter")
                .handle(EXPORT, options, (payload, context) -> hang())
                .start()
                .id();
        await().until(gate::hasQueuedThreads);
    }

    static Troubled stuck(Shop shop) {
        return new Troubled(
                shop, HandlerOptions.defaults().timeout(Duration.ofMillis(300)).stuckGrace(Duration.ofMillis(50)));
    }

    private void hang() {
        gate.acquireUninterruptibly();
    }

    /** Cuts the worker off from Redis, and ends its presence now, as 15 s of silence would. */
    void lose() {
        redisson.shutdown();
        String presence = SharedRedis.server()
                .call("KEYS", "duetime:" + namespace + ":+registry:*:presence")
                .texts()
                .get(0);
        SharedRedis.server().call("ZADD", presence, (System.currentTimeMillis() - 1000) * 1000, worker);
    }

    @Override
    public void close() {
        gate.release(100);
        duetime.close();
        redisson.shutdown();
    }
}
