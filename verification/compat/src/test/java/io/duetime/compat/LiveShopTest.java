package io.duetime.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.duetime.Duetime;
import io.duetime.StoreException;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.delayqueue.RedisDelayQueueProducer;
import io.duetime.delayqueue.migration.Migration;
import io.duetime.jdbc.Outbox;
import io.duetime.spring.AfterCommit;
import io.duetime.spring.DuetimeRedis;
import io.duetime.test.redis.RedisProcess;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.redisson.Redisson;
import org.redisson.api.RDelayedQueue;
import org.redisson.api.RTopic;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.ApplicationContext;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.support.TransactionTemplate;

/** The application as in production: in real time, behind its web server. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "server.address=127.0.0.1",
            "shop.sweep=* * * * * *",
            "spring.jackson.property-naming-strategy=SNAKE_CASE",
            "management.endpoints.web.exposure.include=health,metrics",
            "management.endpoint.health.show-components=always",
            "duetime.types.close-order.concurrency=3",
            "duetime.wait-for-replicas=1",
            "duetime.replica-timeout=5s",
            "duetime.delayqueue.bridge=true",
            "duetime.outbox.create-table=true",
            "duetime.dashboard.enabled=true",
            "duetime.dashboard.token=" + LiveShopTest.TOKEN
        })
@DirtiesContext
class LiveShopTest {
    static final String TOKEN = "only-for-this-test";
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Instant PLACED = Instant.parse("2030-01-01T00:00:00Z");
    /** Ends with the JVM, after the application. */
    private static final RedisProcess REDIS =
            RedisProcess.start("--requirepass", TOKEN, "--repl-diskless-sync-delay", "0");

    static {
        // Each write of the application waits for this replica.
        RedisProcess.start("--replicaof", "127.0.0.1", String.valueOf(REDIS.port()), "--masterauth", TOKEN);
    }

    @Autowired
    private ApplicationContext context;

    @Autowired
    private TaskQueue<Shop.Order> closings;

    @Autowired
    private Shop.Journal journal;

    @DynamicPropertySource
    static void redis(DynamicPropertyRegistry properties) {
        properties.add("spring.data.redis.host", () -> "127.0.0.1");
        properties.add("spring.data.redis.port", REDIS::port);
        properties.add("spring.data.redis.password", () -> TOKEN);
    }

    @Test
    void runsOnTheStackThatWasAskedFor() {
        String[] stack = System.getProperty("compat.stack").split(":", -1);

        assertThat(SpringBootVersion.getVersion()).isEqualTo(stack[0]);
        assertThat(originOf(Redisson.class)).endsWith("redisson-" + stack[2] + ".jar");
        assertThat(originOf(Duetime.class)).endsWith(".jar");
        assertThat(context.getBeansOfType(RedissonClient.class).values())
                .hasSize(stack[1].equals("redisson") ? 0 : 1)
                .allMatch(context.getBean(DuetimeRedis.class).client()::equals);
    }

    @Test
    void runsAHandlerAndCountsIt() {
        closings.schedule(Task.of(new Shop.Order(1, PLACED)).after(Duration.ofMillis(50)));

        awaitEntry(new Shop.Order(1, PLACED));
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(
                                json("/actuator/metrics/duetime.runs?tag=type:close-order&tag=outcome:completed")
                                        .at("/measurements/0/value")
                                        .asInt())
                        .isPositive());
    }

    @Test
    void writesPayloadsWithBootsMapper() {
        closings.schedule(Task.of(new Shop.Order(2, PLACED)).id("later").after(Duration.ofDays(1)));

        assertThat(new String(closings.find("later").orElseThrow().payload(), UTF_8))
                .isEqualTo("{\"order_id\":2,\"placed_at\":\"2030-01-01T00:00:00Z\"}");
    }

    @Test
    void runsASchedule() {
        awaitEntry("swept");
    }

    @Test
    void schedulesAfterACommitOnly() {
        TransactionTemplate transactions = context.getBean(TransactionTemplate.class);
        transactions.executeWithoutResult(status -> {
            AfterCommit.schedule(
                    closings, Task.of(new Shop.Order(3, PLACED)).id("dropped").after(Duration.ofDays(1)));
            status.setRollbackOnly();
        });
        transactions.executeWithoutResult(status -> AfterCommit.schedule(closings, Task.of(new Shop.Order(4, PLACED))));

        awaitEntry(new Shop.Order(4, PLACED));
        assertThat(closings.find("dropped")).isEmpty();
    }

    @Test
    void schedulesThroughTheOutboxAndWatchesIt() throws Exception {
        Outbox outbox = context.getBean(Outbox.class);
        context.getBean(TransactionTemplate.class)
                .executeWithoutResult(status -> outbox.schedule(closings, Task.of(new Shop.Order(40, PLACED))));

        awaitEntry(new Shop.Order(40, PLACED));
        await().atMost(PATIENCE).untilAsserted(() -> {
            assertThat(json("/actuator/health")
                            .at("/components/duetimeOutbox/status")
                            .asText())
                    .isEqualTo("UP");
            assertThat(json("/actuator/metrics/duetime.outbox.delivered")
                            .at("/measurements/0/value")
                            .asInt())
                    .isPositive();
        });
    }

    @Test
    void deliversToAListener() {
        context.getBean(RedisDelayQueueProducer.class)
                .addDelayQueue(List.of(5), 50, TimeUnit.MILLISECONDS, "reminders");

        awaitEntry("[5]");
    }

    @Test
    @SuppressWarnings("deprecation")
    void bridgesWhatThisRedissonOffers() {
        RDelayedQueue<String> old = client().getDelayedQueue(client().getQueue("reminders"));
        old.destroy();

        old.offer("bridged", 50, TimeUnit.MILLISECONDS);

        awaitEntry("bridged");
        RTopic offers = client().getTopic("redisson_delay_queue_channel:{reminders}");
        await().atMost(PATIENCE).until(() -> offers.countSubscribers() == 1);
    }

    @Test
    @SuppressWarnings("deprecation")
    void movesAQueueInAndBackToWhereThisRedissonReadsIt() {
        RDelayedQueue<String> old = client().getDelayedQueue(client().getQueue("refunds"));
        old.offer("tomorrow", 1, TimeUnit.DAYS);
        Migration migration = Migration.of(context.getBean(Duetime.class), client())
                .codec(client().getConfig().getCodec());

        assertThat(migration.findQueues()).contains("refunds");
        assertThat(migration.importQueue("refunds").moved()).isOne();
        assertThat(old.readAll()).isEmpty();
        assertThat(migration.exportQueue("refunds").moved()).isOne();

        assertThat(old.readAll()).containsExactly("tomorrow");
        old.destroy();
    }

    @Test
    void aWriteThatTooFewReplicasConfirmFails() {
        try (Duetime wantsTwo = Duetime.builder(client())
                .waitForReplicas(2, Duration.ofMillis(100))
                .callTimeout(Duration.ofSeconds(2))
                .build()) {
            Task<Shop.Order> task = Task.of(new Shop.Order(6, PLACED)).after(Duration.ofDays(1));

            assertThatThrownBy(() -> wantsTwo.queue(Shop.CLOSE).schedule(task))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("of 2 replicas");
        }
    }

    @Test
    void reportsItsHealth() throws Exception {
        assertThat(json("/actuator/health").at("/components/duetime/status").asText())
                .isEqualTo("UP");
    }

    @Test
    void servesTheDashboard() throws Exception {
        assertThat(get("/duetime/")).containsIgnoringCase("<!doctype html>").contains("Duetime");
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(get("/duetime/api/workers")).contains("close-order"));
    }

    private RedissonClient client() {
        return context.getBean(DuetimeRedis.class).client();
    }

    private void awaitEntry(Object entry) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(journal.entries).contains(entry));
    }

    private JsonNode json(String path) throws Exception {
        return new ObjectMapper().readTree(get(path));
    }

    private String get(String path) throws Exception {
        URI address =
                URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
        HttpResponse<String> response = HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(address)
                                .timeout(PATIENCE)
                                .header("Authorization", "Bearer " + TOKEN)
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode())
                .as("%s gave %s", path, response.body())
                .isEqualTo(200);
        return response.body();
    }

    private static String originOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().toString();
    }
}
