package io.duetime.test.redis.internal;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the server program. */
final class Executable {
    private static final String PROPERTY = "duetime.redis.server";
    private static final String VARIABLE = "DUETIME_REDIS_SERVER";
    private static final List<String> NAMES = List.of("redis-server", "valkey-server");

    private Executable() {}

    static Path find() {
        return find(System.getProperty(PROPERTY), System.getenv());
    }

    static Path find(@Nullable String property, Map<String, String> environment) {
        String searchPath = environment.getOrDefault("PATH", "");
        if (property != null && !property.isBlank()) {
            return chosen(PROPERTY, property, searchPath);
        }
        String variable = environment.getOrDefault(VARIABLE, "");
        if (!variable.isBlank()) {
            return chosen(VARIABLE, variable, searchPath);
        }
        return NAMES.stream()
                .flatMap(name -> candidates(name, searchPath))
                .filter(Executable::isProgram)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No redis-server or valkey-server on the PATH: install one"
                        + " (apt install redis-server, brew install redis), or name its file in " + VARIABLE));
    }

    private static Path chosen(String setting, String program, String searchPath) {
        return Stream.concat(Stream.of(Path.of(program).toAbsolutePath()), candidates(program, searchPath))
                .filter(Executable::isProgram)
                .findFirst()
                .orElseThrow(() ->
                        new IllegalStateException(setting + " is '" + program + "', which is not an executable file"));
    }

    private static Stream<Path> candidates(String name, String searchPath) {
        return Arrays.stream(searchPath.split(File.pathSeparator, -1))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory).resolve(name).toAbsolutePath());
    }

    private static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
