package io.duetime.test.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class RedisProcessTest {
    @Test
    void servesWithItsSettingsUntilClosed() throws IOException {
        int port;
        try (RedisProcess redis = RedisProcess.start("--requirepass", "secret", "--loglevel", "warning")) {
            port = redis.port();
            assertThat(redis.address()).isEqualTo("redis://127.0.0.1:" + port);
            assertThat(ping(port)).startsWith("-NOAUTH");
        }
        assertThatThrownBy(() -> ping(port)).isInstanceOf(ConnectException.class);
    }

    @Test
    void badSettingIsNamed() {
        assertThatThrownBy(() -> RedisProcess.start("--no-such-setting", "1"))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("no-such-setting");
    }

    private static String ping(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write("PING\r\n".getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }
}
