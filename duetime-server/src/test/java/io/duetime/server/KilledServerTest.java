package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.remind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.server.Hooks.Call;
import io.duetime.server.Setup.Remote;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two servers deliver to a receiver that fails one call in ten, and one of them is killed with its slots full. */
class KilledServerTest {
    private static final int SLOTS = 32;
    private static final int BULK = 500;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    @AutoClose
    final Setup setup = new Setup();

    final AtomicInteger calls = new AtomicInteger();
    final AtomicInteger held = new AtomicInteger();
    final CountDownLatch killed = new CountDownLatch(1);
    final Set<String> accepted = ConcurrentHashMap.newKeySet();

    @Test
    void twoThousandTasksAllArrive() {
        deliver(2000, "lease: 3s, retry: {first-delay: 20ms, max-delay: 200ms}");
    }

    @Test
    @Tag("long")
    @Timeout(1200)
    void aHundredThousandTasksAllArrive() {
        deliver(100_000, "retry: {max-delay: 10s}");
    }

    private void deliver(int count, String settings) {
        setup.hooks.on("/remind", exchange -> {
            int call = calls.incrementAndGet();
            if (call > count / 3 && killed.getCount() > 0) {
                held.incrementAndGet();
                killed.await();
            }
            if (call % 10 != 0) {
                accepted.add(exchange.getRequestHeaders().getFirst("duetime-id"));
            }
            reply(call % 10 == 0 ? 500 : 200, "").give(exchange);
        });
        String file = remind("concurrency: " + SLOTS + ", timeout: 5m, " + settings);
        // A warning for each failed call would fill the test's output.
        String quiet = "-Dorg.slf4j.simpleLogger.defaultLogLevel=error";
        List<Remote> servers = List.of(setup.process(file, quiet), setup.process(file, quiet));
        long start = System.nanoTime();

        for (int first = 0; first < count; first += BULK) {
            List<Map<String, Object>> tasks = IntStream.range(first, first + BULK)
                    .mapToObj(i -> Api.map("id", "t" + i, "payloadText", "of t" + i))
                    .toList();
            assertThat(servers.get(first / BULK % 2)
                            .shop()
                            .post("/api/tasks/bulk", "type", "remind", "tasks", tasks)
                            .each("outcome"))
                    .containsOnly("created");
        }
        await().atMost(PATIENCE).until(() -> held.get() >= 2 * SLOTS);
        servers.get(0).jvm().kill();
        killed.countDown();
        await().atMost(PATIENCE).until(() -> {
            JsonNode type = servers.get(1).admin().get("/api/types").ok().at("/items/0");
            return type.get("waiting").asInt() + type.get("running").asInt() == 0;
        });

        assertThat(IntStream.range(0, count).filter(i -> !accepted.contains("t" + i)))
                .as("tasks that never arrived")
                .isEmpty();
        assertThat(servers.get(1).admin().get("/api/types").at("/items/0/completed"))
                .isEqualTo(Integer.toString(count));
        List<Call> all = setup.hooks.calls("/remind");
        assertThat(all).allMatch(call -> call.text().equals("of " + call.header("duetime-id")));
        assertThat(all.stream()
                        .map(call -> call.header("webhook-id"))
                        .distinct()
                        .count())
                .isEqualTo(count);
        int repeats = all.size() - all.size() / 10 - count;
        assertThat(repeats).as("repeats of what the killed server held").isPositive();
        System.out.printf(
                Locale.ROOT,
                "%d tasks arrived in %d s: %d calls, of which %d failed and %d were repeats%n",
                count,
                Duration.ofNanos(System.nanoTime() - start).toSeconds(),
                all.size(),
                all.size() / 10,
                repeats);
    }
}
