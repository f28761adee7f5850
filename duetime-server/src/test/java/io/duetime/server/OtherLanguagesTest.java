package io.duetime.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.duetime.server.internal.Server;
import io.duetime.server.internal.config.ServerConfig;
import io.duetime.testsupport.SharedRedis;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the manual's own file and samples, with only their ports changed, and a generated client. */
class OtherLanguagesTest {
    private static final Map<String, String> VARIABLES =
            Map.of("SHOP_TOKEN", Setup.SHOP_TOKEN, "REMIND_SECRET", Setup.SECRET);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @AutoClose
    final Programs programs = new Programs(VARIABLES);

    @AutoClose
    Server server;

    int receiverPort;

    @BeforeEach
    void startTheServerOfTheManual() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            receiverPort = free.getLocalPort();
        }
        programs.write("server.yaml", sample("server.yaml", 0) + "namespace: " + SharedRedis.namespace());
        server = new Server(ServerConfig.read(Programs.FOLDER.resolve("server.yaml"), VARIABLES));
    }

    private String sample(String name, int serverPort) throws IOException {
        Matcher block = Pattern.compile("(?s)<!-- file: " + name + " -->\\n```\\w+\\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/server.md")));
        assertThat(block.find()).as("the manual has %s", name).isTrue();
        Map<String, Integer> ports =
                Map.of("6379", SharedRedis.server().port(), "8484", serverPort, "9000", receiverPort);
        return Pattern.compile("6379|8484|9000")
                .matcher(block.group(1))
                .replaceAll(port -> ports.get(port.group()).toString());
    }

    private String runSample(String program, String name) throws IOException, InterruptedException {
        programs.write(name, sample(name, server.port()));
        return programs.run(program, name);
    }

    /** Returns once the receiver has refused a request with a wrong signature. */
    private Programs.Running startReceiver(String program, String name) throws IOException {
        programs.write(name, sample(name, server.port()));
        Programs.Running receiver = programs.start(program, name);
        Api forger = Api.anonymous(receiverPort)
                .with("webhook-id", "a")
                .with("webhook-timestamp", Long.toString(System.currentTimeMillis() / 1000))
                .with("webhook-signature", "v1," + "A".repeat(43) + "=");
        await().atMost(PATIENCE)
                .ignoreException(UncheckedIOException.class)
                .until(() -> forger.post("/remind", "text", "forged").status() == 401);
        return receiver;
    }

    private void awaitCompleted(int count) {
        await().atMost(PATIENCE)
                .until(() -> server.duetime().admin().stats("remind").kept() == count);
    }

    @Test
    void curlAndPythonScheduleAndPythonReceives() throws Exception {
        Programs.require("curl", "python3");
        Programs.Running receiver = startReceiver("python3", "receive.py");

        assertThat(runSample("sh", "schedule.sh")).isEqualTo("{\"id\":\"tea\",\"outcome\":\"created\"}");
        assertThat(runSample("python3", "schedule.py")).contains("created");

        awaitCompleted(2);
        assertThat(receiver.output())
                .contains("The tea is ready", "The eggs are done")
                .doesNotContain("forged");
    }

    @Test
    void nodeSchedulesAndVerifiesWithTheStandardWebhooksPackage() throws Exception {
        programs.installNodePackages();
        Programs.Running receiver = startReceiver("node", "receive.mjs");

        assertThat(runSample("node", "schedule.mjs")).contains("created");
        Api.anonymous(server.port())
                .as(Setup.SHOP_TOKEN)
                .postJson(
                        "/api/tasks",
                        "{\"type\":\"remind\",\"payload\":{\"z\":12345678901234567890, \"a\":1.10,\"text\":\"茶😀\"}}")
                .ok();

        awaitCompleted(2);
        assertThat(receiver.output().lines()).containsExactlyInAnyOrder("The rice is cooked", "茶😀");
    }

    @Test
    void aClientThatIsGeneratedFromTheDescriptionCompilesAndWorks() throws Exception {
        programs.installNodePackages();
        Programs.Running receiver = startReceiver("node", "receive.mjs");
        programs.write(
                "openapi.yaml",
                Api.anonymous(server.port())
                        .as(Setup.SHOP_TOKEN)
                        .get("/api/openapi.yaml")
                        .body());
        programs.copy("client.ts");

        programs.run(
                "node",
                "node_modules/.bin/openapi-typescript",
                "openapi.yaml",
                "--output",
                "api.d.ts",
                "--default-non-nullable=false");
        programs.run(
                "node",
                "node_modules/.bin/tsc",
                "--strict",
                "--skipLibCheck",
                "--target",
                "es2022",
                "--module",
                "nodenext",
                "client.ts");

        assertThat(programs.run("node", "client.js", "http://127.0.0.1:" + server.port(), Setup.SHOP_TOKEN)
                        .strip())
                .isEqualTo("created created+created waiting moved cancelled 403");
        awaitCompleted(2);
        assertThat(receiver.output().lines()).containsExactlyInAnyOrder("moved", "in bulk");
    }
}
