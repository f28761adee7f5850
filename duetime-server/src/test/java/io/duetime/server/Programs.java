package io.duetime.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.duetime.test.redis.internal.Tether;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs programs in other languages, in one folder under target. */
final class Programs implements AutoCloseable {
    static final Path FOLDER = Path.of("target/other-languages").toAbsolutePath();
    static final Path SOURCES = Path.of("src/test/node");

    private final Map<String, String> environment;
    private final List<Process> started = new ArrayList<>();

    record Running(Process process, Path log) {
        String output() throws IOException {
            return Files.readString(log);
        }
    }

    Programs(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Skips the test if a program is missing, but fails it in CI. */
    static void require(String... programs) {
        for (String program : programs) {
            boolean isInstalled = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                    .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
            assertThat(isInstalled || System.getenv("CI") == null)
                    .as("CI must have %s", program)
                    .isTrue();
            assumeTrue(isInstalled, program + " is not installed");
        }
    }

    /** Installs the locked packages, unless the folder has them. */
    void installNodePackages() throws IOException, InterruptedException {
        require("node", "npm");
        Path lock = SOURCES.resolve("package-lock.json");
        Path installed = FOLDER.resolve("node_modules/installed-lock.json");
        if (!Files.exists(installed) || Files.mismatch(lock, installed) != -1) {
            copy("package.json");
            copy("package-lock.json");
            run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline");
            Files.copy(lock, installed);
        }
    }

    void copy(String source) throws IOException {
        Files.copy(
                SOURCES.resolve(source),
                Files.createDirectories(FOLDER).resolve(source),
                StandardCopyOption.REPLACE_EXISTING);
    }

    void write(String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(FOLDER).resolve(name), text);
    }

    Running start(String... command) throws IOException {
        Path log = Files.createDirectories(FOLDER).resolve("output-" + started.size() + ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(FOLDER.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        builder.environment().merge("no_proxy", "127.0.0.1", (others, own) -> others + "," + own);
        Process process = builder.start();
        var unused = Tether.tie(process);
        started.add(process);
        return new Running(process, log);
    }

    /** Returns what it printed. */
    String run(String... command) throws IOException, InterruptedException {
        Running running = start(command);
        assertThat(running.process().waitFor(2, TimeUnit.MINUTES))
                .as("%s ends", command[0])
                .isTrue();
        assertThat(running.process().exitValue()).as(running.output()).isZero();
        return running.output();
    }

    @Override
    public void close() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
