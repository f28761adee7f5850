package io.duetime.delayqueue.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.delayqueue.Fixtures;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.codec.JsonJacksonCodec;
import org.redisson.codec.Kryo5Codec;
import org.redisson.config.Config;

class CliTest {
    private static RedisServer server;
    private static RedissonClient client;
    private static String url;

    @BeforeAll
    @SuppressWarnings("deprecation")
    static void start() {
        server = RedisServer.start();
        server.call("ACL", "SETUSER", "default", ">p@ss");
        url = "redis://:p%40ss@127.0.0.1:" + server.port();
        Config config = Clients.single(server.address());
        config.useSingleServer().setDatabase(2).setPassword("p@ss");
        client = Redisson.create(config);
    }

    @AfterAll
    static void stop() {
        client.shutdown();
        server.close();
    }

    private static CliRun run(String... args) {
        return CliRun.of(
                Stream.concat(Stream.of(args), Stream.of("--redis", url + "/2")).toArray(String[]::new));
    }

    @Test
    void movesABinaryQueueThereAndBackOnceItsCodecIsNamed() {
        Fixtures.offerAll(Fixtures.idleQueue(client, "orders", new Kryo5Codec()), 7, i -> "m" + i, i -> 3_600_000);

        CliRun refused = run("import", "orders");
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.out()).contains("orders: imported 0 messages", "7 unreadable", "Kryo5Codec", "and 2 more");

        assertThat(run("import", "orders", "--codec", "kryo5", "--dry-run").out())
                .contains("would import 7 messages");
        CliRun imported = run("import", "orders", "--codec", "kryo5");
        assertThat(imported.exitCode()).isZero();
        assertThat(imported.out()).contains("imported 7 messages", "no listener for it runs in namespace \"default\"");

        assertThat(run("export", "orders").err()).contains("export needs --codec");
        assertThat(run("export", "ordres", "--codec", "kryo5").err())
                .contains("no type \"ordres\". Its types are [orders]");
        assertThat(run("export", "orders", "--codec", "KRYO5CODEC", "--layout", "old")
                        .exitCode())
                .isZero();
        assertThat(run("inspect", "orders", "--codec", "kryo5").out()).contains("7 pending, 0 due", "0 current, 7 old");
    }

    @Test
    void jsonInAJsonCodecIsNotTakenForPlainText() {
        for (String message : List.of("{\"a\":1}", "42", "")) {
            Fixtures.idleQueue(client, "quoted", new JsonJacksonCodec()).offer(message, 1, TimeUnit.HOURS);
        }

        assertThat(run("inspect", "quoted").out()).contains("3 unreadable", "quoted JSON; name the queue's codec");
        assertThat(run("inspect", "quoted", "--codec", "json-jackson").exitCode())
                .isZero();
    }

    @Test
    void aNameThatIsNoQueueIsExplained() {
        client.getBucket("session").set("x");

        CliRun run = run("import", "session");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("session", "something other than a queue");
    }

    @Test
    void aMistypedNameIsShownTheRightOne() {
        Fixtures.idleQueue(client, "CLOSE_ORDER").offer("m", 1, TimeUnit.HOURS);

        assertThat(run("import", "close_order").out()).contains("there is none of this name", "CLOSE_ORDER");
    }

    @Test
    void aMistypedKeyOfTheYamlIsNamed(@TempDir Path folder) throws IOException {
        Path yaml = Files.writeString(folder.resolve("redisson.yaml"), "singleServerConfig:\n  adress: " + url);

        CliRun run = CliRun.of("inspect", "--redisson-config", yaml.toString());

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("adress").doesNotContain("p%40ss");
    }

    @Test
    void noQueuesIsNoFailure() {
        CliRun run = CliRun.of("import", "--redis", url);

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).startsWith("No RDelayedQueue");
    }

    @Test
    void aWrongPasswordIsOneLineThatDoesNotRepeatIt() {
        CliRun run = CliRun.of("inspect", "--redis", "redis://nobody:hunter2@127.0.0.1:" + server.port());

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.err()).hasLineCount(1).contains("WRONGPASS").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"http://127.0.0.1", "redis://", "redis://:hunter2 @127.0.0.1", "127.0.0.1:99999", "127.0.0.1/x"})
    void aBadUrlIsExplained(String bad) {
        CliRun run = CliRun.of("inspect", "--redis", bad);

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).startsWith("--redis must look like").doesNotContain("hunter2");
    }
}
