package io.duetime.test.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutableTest {
    @TempDir
    Path directory;

    @Test
    void propertyComesBeforeVariableBeforePath() throws IOException {
        Path onPath = program("valkey-server");
        Path byVariable = program("a b");
        Path byProperty = program("c");
        Map<String, String> both = Map.of("PATH", directory.toString(), "DUETIME_REDIS_SERVER", byVariable.toString());

        assertThat(Executable.find(null, Map.of("PATH", directory.toString()))).isEqualTo(onPath);
        assertThat(Executable.find(null, both)).isEqualTo(byVariable);
        assertThat(Executable.find(byProperty.toString(), both)).isEqualTo(byProperty);
        assertThat(Executable.find("valkey-server", both)).isEqualTo(onPath);
    }

    @Test
    void saysWhatToInstall() {
        assertThatThrownBy(() -> Executable.find(null, Map.of("PATH", directory.toString())))
                .hasMessageContaining("apt install redis-server")
                .hasMessageNotContaining("\n");
    }

    @Test
    void wrongSettingIsNotPassedOver() throws IOException {
        program("redis-server");

        assertThatThrownBy(() -> Executable.find("absent", Map.of("PATH", directory.toString())))
                .hasMessage("duetime.redis.server is 'absent', which is not an executable file");
    }

    private Path program(String name) throws IOException {
        Path file = Files.createFile(directory.resolve(name));
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }
}
