package io.duetime.delayqueue;

import static io.duetime.TypeStats.Total.COMPLETED;
import static io.duetime.TypeStats.Total.SCHEDULED;
import static io.duetime.delayqueue.Fixtures.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.delayqueue.internal.Messages;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

class ListenerTest {
    private final Queue<String> received = new ConcurrentLinkedQueue<>();
    private Node node;

    // sample: delayqueue-listener
    enum RedisDelayQueueEnum implements QueueName {
        CLOSE_ORDER;

        @Override
        public String getQueueName() {
            return name();
        }
    }

    record CloseOrderListener(Consumer<String> orders) implements RedisDelayedQueueListener {
        @Override
        public void invoke(String msg) {
            orders.accept(msg);
        }

        @Override
        public RedisDelayQueueEnum getRedisDelayQueueEnum() {
            return RedisDelayQueueEnum.CLOSE_ORDER;
        }
    }
    // end sample

    record Order(long orderId) {}

    private Node node(String... properties) {
        node = new Node(SharedRedis.redisson(), SharedRedis.namespace(), properties);
        return node;
    }

    @AfterEach
    void stop() {
        node.close();
    }

    @Test
    void aMessageWaitsForItsDelayAndArrivesAsJson() {
        node().bean("closer", new CloseOrderListener(received::add)).start();
        RedisDelayQueueProducer producer = node.get(RedisDelayQueueProducer.class);
        Instant before = node.admin().now();

        // sample: delayqueue-producer
        producer.addDelayQueue(new Order(42), 30, TimeUnit.MINUTES, RedisDelayQueueEnum.CLOSE_ORDER.getQueueName());
        // end sample
        assertThat(node.add(new Order(7), -5, "CLOSE_ORDER")).isTrue();

        soon().until(() -> node.total("CLOSE_ORDER", COMPLETED) == 1);
        assertThat(received).containsExactly("{\"orderId\":7}");
        assertThat(node.admin().stats("CLOSE_ORDER").nextDueAt().orElseThrow())
                .isBetween(before.plusSeconds(1800), node.admin().now().plusSeconds(1800));
    }

    @Test
    void badInputStoresNothing() {
        RedisDelayQueueProducer producer = node().start().get(RedisDelayQueueProducer.class);
        List<Object> loop = new ArrayList<>();
        loop.add(Map.of("self", loop));

        assertThat(node.add("m", 0, " ")).isFalse();
        assertThat(node.add("m", 0, null)).isFalse();
        assertThatThrownBy(() -> node.add(null, 0, "q")).hasMessage("the message must not be null");
        assertThatThrownBy(() -> node.add(loop, 0, "q")).hasMessageContaining("Cannot write a java.util.ArrayList");
        assertThatThrownBy(() -> node.add("x".repeat(1 << 20), 0, "q")).isInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(() -> producer.addDelayQueue("m", Long.MAX_VALUE, TimeUnit.DAYS, "q"))
                .hasMessage("delay 9223372036854775807 DAYS is beyond the limit of 100 years");
        assertThat(node.total("q", SCHEDULED)).isZero();
    }

    @Test
    void addingThrowsWhenRedisRefuses() {
        try (RedisServer server = RedisServer.start()) {
            RedissonClient client = server.newClient();
            node = new Node(client, "full").start();
            try (Node legacy = new Node(client, "full", "duetime.delayqueue.write-to=legacy").start()) {
                server.call("CONFIG", "SET", "maxmemory", "1");

                assertThatThrownBy(() -> node.add("m", 0, "q")).isInstanceOf(StoreException.class);
                assertThatThrownBy(() -> legacy.add("secret", 0, "q"))
                        .isInstanceOf(StoreException.class)
                        .hasMessageContaining("maxmemory")
                        .hasMessageNotContaining("secret");
            } finally {
                node.close();
                client.shutdown();
            }
        }
    }

    @Test
    void blankMessagesAreSkipped() {
        node().listen("q", received::add).start();

        node.get(Duetime.class)
                .queue(Messages.type("q"))
                .scheduleAll(List.of(Task.of(""), Task.of(" \n"), Task.of("m")));

        soon().until(() -> node.total("q", COMPLETED) == 3);
        assertThat(received).containsExactly("m");
    }

    @Test
    void aFailureIsDeadAtOnceAndItsReplayAddsOnlyWhatIsNew() {
        AtomicInteger runs = new AtomicInteger();
        node().listen("q", message -> {
                    int run = runs.incrementAndGet();
                    node.add("next, written in run " + run, 3_600_000, "q");
                    node.add("work of run " + run, 3_600_000, "other");
                    for (int i = 0; i < 300; i++) {
                        node.add("the same", 3_600_000, "other");
                    }
                    if (run == 1) {
                        throw new IOException("first run");
                    }
                })
                .start();

        node.add("first", 0, "q");
        soon().until(() -> node.admin().stats("q").dead() == 1);
        assertThat(runs).hasValue(1);
        node.admin().replayAllDead("q");
        soon().until(() -> node.total("q", COMPLETED) == 1);

        assertThat(Fixtures.payloads(node.get(Duetime.class), "q")).containsExactly("\"next, written in run 1\"");
        assertThat(Fixtures.payloads(node.get(Duetime.class), "other"))
                .hasSize(302)
                .contains("\"work of run 1\"", "\"work of run 2\"");
    }

    @Test
    void aMessageThatAStoppedImportStoresAgainDoesNotForkItsChain() {
        RedissonClient client = SharedRedis.redisson();
        String queue = SharedRedis.namespace();
        node("duetime.types." + queue + ".keep-completed=0s")
                .listen(queue, message -> node.add("next", 3_600_000, queue))
                .start();
        Duetime duetime = node.get(Duetime.class);
        Fixtures.idleQueue(client, queue).offer("first", 0, TimeUnit.SECONDS);
        Duetime stopping = Fixtures.hooked(duetime, "scheduleAll", () -> {}, Fixtures.stop());
        assertThatThrownBy(() -> Migration.of(stopping, client).importQueue(queue))
                .hasMessage("stopped");
        soon().until(() -> node.total(queue, COMPLETED) == 1);
        Fixtures.expireStages(client, duetime.namespace());

        Migration.of(duetime, client).importQueue(queue);

        soon().until(() -> node.total(queue, COMPLETED) == 2);
        assertThat(Fixtures.payloads(duetime, queue)).containsExactly("\"next\"");
    }

    @Test
    void aListenerRepeatsByAddingTheSameMessageAgain() {
        node().listen("q", message -> {
                    received.add(message);
                    if (received.size() < 20) {
                        node.add("tick", 0, "q");
                    }
                })
                .start();

        node.add("tick", 0, "q");

        soon().until(() -> node.total("q", COMPLETED) == 20);
        assertThat(node.total("q", SCHEDULED)).isEqualTo(20);
    }

    @Test
    void startsByHandOnlyForOneAndRunsOnTheNamedExecutor() {
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        pool.setThreadNamePrefix("app-pool-");
        pool.initialize();
        node("duetime.delayqueue.auto-start=false", "duetime.delayqueue.executor=pool")
                .bean("pool", pool)
                .listen("q", message -> received.add(Thread.currentThread().getName()))
                .start();
        node.add("m", 0, "q");
        RedisDelayedQueueInit init = node.get(RedisDelayedQueueInit.class);

        init.start("0");
        init.start(null);
        assertThat(node.get(Duetime.class).workers()).isEmpty();
        init.start("1");
        init.start("1");

        soon().until(() -> node.total("q", COMPLETED) == 1);
        assertThat(received).containsExactly("app-pool-1");
        assertThat(node.get(Duetime.class).workers()).hasSize(1);
        pool.shutdown();
    }

    @Test
    void aMessageWriterBeanReplacesTheJson() {
        node().bean("writer", (MessageWriter) value -> "<" + value + ">")
                .start()
                .add("m", 0, "q");

        assertThat(Fixtures.payloads(node.get(Duetime.class), "q")).containsExactly("<m>");
    }

    @Test
    void mistakesFailStartUpByName() {
        assertThatThrownBy(node().listen("q", received::add)
                        .bean("second", new CloseOrderListener(received::add))
                        .bean("third", new CloseOrderListener(received::add))::start)
                .hasMessage("Queue \"CLOSE_ORDER\" has two listeners: second and third");
        assertThatThrownBy(node("duetime.delayqueue.auto-start=false").listen(null, received::add)::start)
                .hasMessageMatching("Listener listener\\d+ has no valid queue name.*");
        assertThatThrownBy(node("duetime.delayqueue.executor=missing")::start)
                .hasMessageContainingAll("duetime.delayqueue.executor", "missing");
        assertThatThrownBy(node("duetime.delayqueue.bridge=true", "duetime.delayqueue.codec=kyro")::start)
                .hasMessageContainingAll("duetime.delayqueue.codec", "\"kyro\" is no codec");
        assertThatThrownBy(node("duetime.delayqueue.brigde=true")::start).hasStackTraceContaining("brigde");
    }
}
