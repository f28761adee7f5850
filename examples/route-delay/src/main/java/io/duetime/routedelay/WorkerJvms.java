package io.duetime.routedelay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** The two worker processes, which get this JVM's flags and class path. */
final class WorkerJvms implements AutoCloseable {
    private static final int COUNT = 2;
    private static final Duration STOP_WITHIN = Duration.ofSeconds(10);

    private final List<Process> processes = new CopyOnWriteArrayList<>();

    WorkerJvms(Settings settings) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> processes.forEach(WorkerJvms::kill)));
        for (int number = 1; number <= COUNT; number++) {
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .filter(flag -> !flag.startsWith("-agent"))
                    .forEach(command::add);
            command.addAll(List.of(
                    "-cp", System.getProperty("java.class.path"), WorkerMain.class.getName(), "worker-" + number));
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            processes.add(process);
            OutputStream input = process.getOutputStream();
            input.write(new ObjectMapper().writeValueAsBytes(settings));
            input.write('\n');
            input.flush();
        }
    }

    void awaitReady() {
        for (Process process : processes) {
            if (process.inputReader(UTF_8).lines().noneMatch(WorkerMain.READY::equals)) {
                throw new IllegalStateException("a worker ended while it started");
            }
        }
    }

    boolean anyAlive() {
        return processes.stream().anyMatch(Process::isAlive);
    }

    /** Sends SIGKILL, and tells whether this was one of the workers and still alive. */
    boolean kill(long pid) {
        Optional<Process> worker = processes.stream()
                .filter(process -> process.pid() == pid && process.isAlive())
                .findAny();
        worker.ifPresent(WorkerJvms::kill);
        return worker.isPresent();
    }

    @Override
    public void close() throws IOException {
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        for (Process process : processes) {
            kill(process.onExit()
                    .completeOnTimeout(process, STOP_WITHIN.toSeconds(), TimeUnit.SECONDS)
                    .join());
        }
    }

    private static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }
}
