package io.duetime.faults.contract;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.TypeStats.Total;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.redisson.api.RedissonClient;

/** One test's servers, clients and instances, closed in reverse order. Register it on an instance field. */
final class Rig implements AfterEachCallback {
    /** Long enough for a loaded machine; reached only when a test fails. */
    static final Duration PATIENCE = Duration.ofSeconds(90);

    static final TaskType<String> JOB = TaskType.of("job", String.class);

    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private String namespace = SharedRedis.namespace();

    static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    /** For a fault whose length is the point of the test. */
    static void keepFaultFor(Duration length) throws InterruptedException {
        Thread.sleep(length.toMillis());
    }

    /** The master has no password, so it refuses a replica that gives one. */
    static void cutOff(RedisServer replica, RedisServer master) {
        replica.call("CONFIG", "SET", "masterauth", "wrong");
        master.call("CLIENT", "KILL", "TYPE", "replica");
    }

    static long total(Duetime duetime, Total total) {
        return duetime.admin().stats(JOB.name()).total(total);
    }

    static void awaitCompleted(Duetime duetime, long count) {
        until(() -> total(duetime, Total.COMPLETED) >= count);
    }

    static List<Task<String>> tasks(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Task.of("text").id("task-" + i))
                .toList();
    }

    String namespace() {
        return namespace;
    }

    <T extends AutoCloseable> T closing(T resource) {
        open.push(resource);
        return resource;
    }

    RedissonClient client(RedissonClient client) {
        closing(() -> client.shutdown(0, 2, TimeUnit.SECONDS));
        return client;
    }

    Duetime duetime(RedissonClient client) {
        return duetime(client, UnaryOperator.identity());
    }

    Duetime duetime(RedissonClient client, UnaryOperator<Duetime.Builder> settings) {
        return closing(
                settings.apply(Duetime.builder(client).namespace(namespace).callTimeout(PATIENCE))
                        .build());
    }

    /** Returns an instance with a client of its own. */
    Duetime duetime(String address) {
        return duetime(client(Clients.connect(address)));
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
        namespace = SharedRedis.namespace();
    }
}
