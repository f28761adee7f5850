package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.remind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.duetime.server.Setup.Local;
import io.duetime.server.Setup.Remote;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.FaultProxy;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The server as an operator runs it. */
class ProcessTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AutoClose
    final Setup setup = new Setup();

    final Hooks hooks = setup.hooks;
    final CountDownLatch release = new CountDownLatch(1);
    final Hooks.Answer whenReleased = exchange -> {
        release.await();
        reply(200, "").give(exchange);
    };

    private String outputOf(int status, String yaml, String... flags) {
        List<String> arguments =
                new ArrayList<>(List.of("--config", setup.file(yaml).toString()));
        arguments.addAll(List.of(flags));
        ChildJvm jvm = setup.launch(List.of(), arguments.toArray(String[]::new));
        assertThat(jvm.awaitExit()).as("%s", jvm.lines()).isEqualTo(status);
        return String.join("\n", jvm.lines());
    }

    @Test
    void checkNeedsNoRedisAndAStartThatFailsSaysWhy() {
        try (FaultProxy away = FaultProxy.to(SharedRedis.server().port())) {
            away.cut();
            setup.variables.put("REDIS", "redis://:hush@127.0.0.1:" + away.port());

            assertThat(outputOf(0, remind(""), "--check")).endsWith(" is valid.");
            assertThat(outputOf(2, remind("concurrency: 0")))
                    .contains(".yaml: types.remind.concurrency is invalid")
                    .hasLineCount(1);
            assertThat(outputOf(1, remind(""))).contains("Cannot use Redis").doesNotContain("hush");
            setup.variables.put("PORT", Integer.toString(hooks.port()));
            assertThat(outputOf(1, remind(""))).contains("Failed to bind", ":" + hooks.port());
        }
    }

    @Test
    void aTypeThatDoesNotFitWhatIsStoredFailsTheStart() {
        setup.live(remind("partitions: 2"));

        assertThatThrownBy(() -> setup.live(remind("partitions: 3")))
                .hasMessageStartingWith("types.remind does not fit what Redis holds");
    }

    @Test
    void sigtermLetsADeliveryEndAndHandsBackOneThatOutlastsTheGrace() {
        hooks.on(
                "/remind",
                exchange -> (exchange.getRequestHeaders().getFirst("duetime-id").equals("ends")
                                ? whenReleased
                                : Hooks.SILENCE)
                        .give(exchange));
        Remote server = setup.process("shutdown-grace: 5s\n" + remind("timeout: 10m"));
        List.of("ends", "hangs")
                .forEach(id -> server.shop()
                        .post("/api/tasks", "type", "remind", "id", id, "payload", 1)
                        .ok());
        await().atMost(PATIENCE).until(() -> hooks.calls("/remind").size() == 2);

        server.jvm().terminate();
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(20))
                .until(() -> server.shop().get("/health").body().contains("stopping"));
        release.countDown();
        server.jvm().awaitExit();

        Local next = setup.live(remind("enabled: false"));
        assertThat(next.shop()
                        .get("/api/tasks/find", "type", "remind", "id", "ends")
                        .at("/state"))
                .isEqualTo("completed");
        Api.Answer handedBack = next.shop().get("/api/tasks/find", "type", "remind", "id", "hangs");
        assertThat(handedBack.at("/state")).isEqualTo("waiting");
        assertThat(handedBack.at("/attempts")).isEqualTo("0");
    }

    @Test
    void aDeathReachesMetricsAndAlertsAndNoLogOrReplyHasASecret() {
        hooks.on(
                "/remind",
                exchange -> reply(410, "bad " + exchange.getRequestHeaders().getFirst("Authorization"))
                        .give(exchange));
        Remote server = setup.process(
                "monitor.interval: 200ms\nalerts.webhook.url: ${HOOKS}/alerts\n"
                        + remind("headers: {Authorization: key-of-the-gateway}"),
                "-Dorg.slf4j.simpleLogger.log.io.duetime=debug");
        await().atMost(PATIENCE)
                .until(() -> server.admin().get("/metrics").body().contains("duetime_tasks_dead{"));
        server.shop()
                .post("/api/tasks", "type", "remind", "id", "a", "payload", 1)
                .ok();

        await().atMost(PATIENCE).until(() -> !hooks.calls("/alerts").isEmpty());
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(server.admin().get("/metrics").body())
                        .containsPattern("duetime_runs_total\\{[^}]*\"dead\"[^}]*} 1")
                        .containsPattern("duetime_tasks_dead\\{[^}]*} 1"));
        String seen = server.shop()
                        .get("/api/tasks", "type", "remind", "state", "dead")
                        .body()
                + server.shop().as(Setup.SHOP_TOKEN + "x").get("/api/tasks").body()
                + server.admin().get("/health").body()
                + hooks.calls("/alerts").get(0).text()
                + server.jvm().lines();
        assertThat(seen)
                .contains("HTTP 410: bad [hidden]")
                .doesNotContain(Setup.SHOP_TOKEN, Setup.ADMIN_TOKEN, Setup.SECRET.substring(6), "key-of-the-gateway");
    }

    @Test
    void whileRedisIsAwayHealthAndTheApiAnswer503() {
        try (FaultProxy link = FaultProxy.to(SharedRedis.server().port())) {
            setup.variables.put("REDIS", link.address());
            Local server = setup.live("call-timeout: 2s\n" + remind(""));

            link.cut();
            assertThat(server.shop().get("/health").status()).isEqualTo(503);
            assertThat(server.shop()
                            .post("/api/tasks", "type", "remind", "payload", 1)
                            .status())
                    .isEqualTo(503);

            link.restore();
            await().atMost(PATIENCE).until(() -> server.shop().get("/health").status() == 200);
            await().atMost(PATIENCE)
                    .until(() -> server.shop()
                                    .post("/api/tasks", "type", "remind", "id", "a", "payload", 1)
                                    .status()
                            == 200);
            await().atMost(PATIENCE).until(() -> !hooks.calls("/remind").isEmpty());
        }
    }

    /** With the flags that the manual gives. Every child JVM of the tests has the other two. */
    @Test
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void aThousandDeliveriesInFlightFitIn256MegabytesWithAHeapOf64() throws IOException {
        hooks.on("/remind", whenReleased);
        setup.variables.put("MALLOC_ARENA_MAX", "2");
        Remote server = setup.process(
                remind("concurrency: 1000, timeout: 10m"),
                "-Xmx64m",
                "-XX:StackShadowPages=10",
                "-XX:+ExitOnOutOfMemoryError");
        server.shop()
                .post(
                        "/api/tasks/bulk",
                        "type",
                        "remind",
                        "tasks",
                        Collections.nCopies(1000, Map.of("payload", "x".repeat(1000))))
                .ok();

        await().atMost(PATIENCE).until(() -> hooks.calls("/remind").size() >= 1000);
        release.countDown();
        await().atMost(PATIENCE)
                .until(() -> server.admin()
                        .get("/api/types")
                        .at("/items/0/completed")
                        .equals("1000"));

        long peakKib = kibOf(server, "VmHWM");
        System.out.println("1,000 deliveries in flight: " + peakKib + " KiB resident at the peak");
        assertThat(peakKib).as("resident KiB of the whole process, at the peak").isLessThan(256 * 1024);
    }

    private static long kibOf(Remote server, String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + server.jvm().pid() + "/status")).stream()
                .filter(line -> line.startsWith(field))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }
}
