package io.duetime.test.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ServerProcessTest {
    @Test
    void triesAgainWhenAnotherServerHasThePort() {
        AtomicInteger tries = new AtomicInteger();
        try (ServerProcess other = ServerProcess.start(ServerProcessTest::listenOn);
                ServerProcess server =
                        ServerProcess.start(port -> listenOn(tries.incrementAndGet() == 1 ? other.port() : port))) {
            assertThat(tries).hasValueGreaterThan(1);
            assertThat(server.process().isAlive()).isTrue();
        }
    }

    @Test
    void leavesNothingBehind() {
        ServerProcess server = ServerProcess.start(ServerProcessTest::listenOn);

        server.close();
        server.close();

        assertThat(server.process().isAlive()).isFalse();
        assertThat(server.directory()).doesNotExist();
    }

    private static List<String> listenOn(int port) {
        return List.of("--port", String.valueOf(port));
    }
}
