package io.duetime.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.server.internal.Server;
import io.duetime.server.internal.config.ServerConfig;
import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.TestClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A namespace with a receiver, and the servers that a test starts on it. Their files may use the variables here. */
final class Setup implements AutoCloseable {
    static final String SHOP_TOKEN = "shop-token-0123456789";
    static final String ADMIN_TOKEN = "admin-token-0123456789";
    static final String SECRET = "whsec_dGhlIGZpcnN0IHNlY3JldCBvZiB0aGUgdGVzdHMh";
    static final String NEW_SECRET = "whsec_dGhlIHNlY29uZCBzZWNyZXQgb2YgdGhlIHRlc3Rz";

    final Hooks hooks = new Hooks();
    final TestClock clock = new TestClock();
    final String namespace = SharedRedis.namespace();
    final Map<String, String> variables = new HashMap<>(Map.of(
            "REDIS", SharedRedis.server().address(),
            "HOOKS", "http://127.0.0.1:" + hooks.port(),
            "SHOP_TOKEN", SHOP_TOKEN,
            "ADMIN_TOKEN", ADMIN_TOKEN,
            "SECRET", SECRET,
            "NEW_SECRET", NEW_SECRET));

    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    /** A server in this JVM. */
    record Local(Server server) {
        Api shop() {
            return Api.anonymous(server.port()).as(SHOP_TOKEN);
        }

        Api admin() {
            return Api.anonymous(server.port()).as(ADMIN_TOKEN);
        }

        void deliver() {
            server.duetime().runDue(Duration.ofMinutes(1));
        }

        /** Returns the id. */
        String schedule(Object... fields) {
            Map<String, Object> task = Api.map(fields);
            task.putIfAbsent("type", "remind");
            if (task.keySet().stream().noneMatch(name -> name.startsWith("payload"))) {
                task.put("payload", 1);
            }
            return shop().call("POST", "/api/tasks", task).at("/id");
        }
    }

    /** A server in a JVM of its own. */
    record Remote(ChildJvm jvm, int port) {
        Api shop() {
            return Api.anonymous(port).as(SHOP_TOKEN);
        }

        Api admin() {
            return Api.anonymous(port).as(ADMIN_TOKEN);
        }
    }

    /** Returns a file with one client, and one type that has these further settings, in YAML's flow style. */
    static String remind(String settings) {
        return """
                clients:
                  shop: {token: "${SHOP_TOKEN}", types: [remind]}
                types:
                  remind: {url: "${HOOKS}/remind", secret: "${SECRET}", SETTINGS}
                """.replace("SETTINGS", settings);
    }

    /** Starts a server that goes by the test's clock, and delivers only when the test says so. */
    Local stepped(String yaml) {
        return start(yaml, builder -> builder.testClock(clock).manualRuns());
    }

    Local live(String yaml) {
        return start(yaml, UnaryOperator.identity());
    }

    private Local start(String yaml, UnaryOperator<Duetime.Builder> adjust) {
        try {
            Server server = new Server(ServerConfig.read(file(yaml), variables), adjust);
            started.push(server);
            return new Local(server);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Remote process(String yaml, String... jvmFlags) {
        return listening(launch(List.of(jvmFlags), "--config", file(yaml).toString()));
    }

    static Remote listening(ChildJvm jvm) {
        String line = jvm.awaitLine("Listening on ");
        assertThat(line).startsWith("Listening on http://127.0.0.1:");
        return new Remote(jvm, Integer.parseInt(line.replaceAll(".*:|/", "")));
    }

    ChildJvm launch(List<String> jvmFlags, String... arguments) {
        ChildJvm jvm = ChildJvm.start(variables, jvmFlags, DuetimeServer.class, arguments);
        started.push(jvm);
        return jvm;
    }

    Path file(String yaml) {
        return write("redis: ${REDIS}\nport: ${PORT:-0}\nnamespace: " + namespace
                + "\ndashboard.token: ${ADMIN_TOKEN}\n" + yaml);
    }

    Path write(String yaml) {
        try {
            Path file = Files.writeString(Files.createTempFile("server", ".yaml"), yaml);
            started.push(() -> Files.delete(file));
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws Exception {
        hooks.close();
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }
}
