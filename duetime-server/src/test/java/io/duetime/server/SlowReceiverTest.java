package io.duetime.server;

import static io.duetime.server.Setup.remind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.server.Setup.Local;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Receivers that are slow, or never end. */
class SlowReceiverTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AutoClose
    final Setup setup = new Setup();

    final Hooks hooks = setup.hooks;

    private static TaskInfo deliverOne(Local server) {
        String id = server.schedule();
        server.deliver();
        return server.server().duetime().admin().queue("remind").find(id).orElseThrow();
    }

    @Test
    void a200WhoseBodyDripsForEverCompletesAtTheDeadline() {
        hooks.on("/remind", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            for (int i = 0; i < 6000; i++) {
                exchange.getResponseBody().write('.');
                exchange.getResponseBody().flush();
                Thread.sleep(50);
            }
        });

        assertThat(deliverOne(setup.stepped(remind("timeout: 3s"))).state()).isEqualTo(TaskState.COMPLETED);
    }

    @Test
    void ofAGigabyteOnlyTheStartIsRead() {
        CompletableFuture<Long> sent = new CompletableFuture<>();
        hooks.on("/remind", exchange -> {
            long count = 0;
            try {
                exchange.sendResponseHeaders(200, 1L << 30);
                for (byte[] chunk = new byte[1 << 16]; count < 1L << 30; count += chunk.length) {
                    exchange.getResponseBody().write(chunk);
                }
            } finally {
                sent.complete(count);
            }
        });

        assertThat(deliverOne(setup.stepped(remind(""))).state()).isEqualTo(TaskState.COMPLETED);
        // What the two kernel buffers hold counts as sent.
        assertThat(sent.join()).isLessThan(32L << 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void aPortThatNeverReadsOrAnswersFailsAtTheDeadline(String scheme) throws IOException {
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            setup.variables.put("HOOKS", scheme + "://127.0.0.1:" + deaf.getLocalPort());

            assertThat(deliverOne(setup.stepped(remind("timeout: 300ms"))).lastError())
                    .hasValue("No reply within 300 ms");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-More: 1\r\n", "one line without an end "})
    void aHeadThatNeverEndsIsCutOffBySize(String part) throws IOException {
        try (ServerSocket port = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<?> talking = CompletableFuture.runAsync(() -> {
                try (Socket socket = port.accept()) {
                    socket.getOutputStream()
                            .write(("HTTP/1.1 200 OK\r\n" + part.repeat(5000)).getBytes(StandardCharsets.UTF_8));
                    socket.getInputStream().readAllBytes();
                } catch (IOException expected) {
                    // The server hangs up.
                }
            });
            setup.variables.put("HOOKS", "http://127.0.0.1:" + port.getLocalPort());

            assertThat(deliverOne(setup.stepped(remind(""))).lastError().orElseThrow())
                    .contains("Maximum", "exceeded");
            talking.join();
        }
    }

    @Test
    void aSilentReceiverHoldsUpNoOtherTypeAndACancelFreesItsSlot() {
        hooks.on("/slow", Hooks.SILENCE);
        Local server = setup.live("""
                clients: {shop: {token: "${SHOP_TOKEN}", types: [slow, remind]}}
                types:
                  slow: {url: "${HOOKS}/slow", secret: "${SECRET}", concurrency: 50, timeout: 10m, lease: 3s, stuck-grace: 10m}
                  remind: {url: "${HOOKS}/remind", secret: "${SECRET}"}
                """);
        server.shop()
                .post("/api/tasks/bulk", "type", "slow", "tasks", Collections.nCopies(100, Map.of("payload", 1)))
                .ok();
        await().atMost(PATIENCE).until(() -> hooks.calls("/slow").size() >= 50);

        server.schedule();
        await().atMost(PATIENCE).until(() -> hooks.calls("/remind").size() == 1);

        String first = hooks.calls("/slow").get(0).header("duetime-id");
        server.shop().post("/api/tasks/cancel", "type", "slow", "id", first).ok();
        await().atMost(PATIENCE).until(() -> hooks.calls("/slow").size() > 50);
    }
}
