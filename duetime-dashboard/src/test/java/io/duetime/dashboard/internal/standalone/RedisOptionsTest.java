package io.duetime.dashboard.internal.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.config.Config;
import picocli.CommandLine;

class RedisOptionsTest {
    private static Config config(String... args) {
        return CommandLine.populateCommand(new RedisOptions(), args).config();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://my_redis                 | redis://my_redis:6379 | 0 |      |
            REDISS://a.example:6380/2        | rediss://a.example:6380 | 2 |    |
            redis://:p+w@[::1]:7000/         | redis://[::1]:7000    | 0 |      | p+w
            redis://secret@host              | redis://host:6379     | 0 |      | secret
            redis://user:p%40:/@ss@host:1/15 | redis://host:1        | 15| user | p@:/@ss
            """)
    void readsEachPartOfAUrl(String url, String address, int database, String user, String password) {
        Config config = config("--redis", url);
        assertThat(config.useSingleServer().getAddress()).isEqualTo(address);
        assertThat(config.useSingleServer().getDatabase()).isEqualTo(database);
        assertThat(config.getUsername()).isEqualTo(user);
        assertThat(config.getPassword()).isEqualTo(password);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host:6379",
                "http://:secret@host",
                "redis://:secret@host:port",
                "redis://:secret%@host",
                "redis://"
            })
    void refusesAnotherFormWithoutRepeatingThePassword(String url) {
        assertThatThrownBy(() -> config("--redis", url))
                .hasMessageContaining("--redis must have the form")
                .hasMessageNotContaining("secret");
    }

    @Test
    void takesAClusterNodeOrAFile(@TempDir Path folder) throws IOException {
        assertThat(config("--cluster", "--redis", "redis://node:7000")
                        .useClusterServers()
                        .getNodeAddresses())
                .containsExactly("redis://node:7000");

        Path file = Files.writeString(folder.resolve("redisson.yaml"), "sentinelServersConfig:\n  masterName: shop\n");
        assertThat(config("--redisson-config", file.toString())
                        .useSentinelServers()
                        .getMasterName())
                .isEqualTo("shop");
    }
}
