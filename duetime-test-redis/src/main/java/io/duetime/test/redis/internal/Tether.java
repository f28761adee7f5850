package io.duetime.test.redis.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Ends a process with this JVM even if no shutdown hook runs, as after an IDE's stop button. */
public final class Tether {
    private static final Path SHELL = Path.of("/bin/sh");

    private Tether() {}

    /**
     * The JVM's end closes the pipe that a shell reads. Does nothing on a system without one.
     *
     * @return completes once the process has ended, and the shell with it
     */
    public static CompletableFuture<?> tie(Process process) {
        if (!Files.isExecutable(SHELL)) {
            return process.onExit();
        }
        String script = "trap '' INT TERM HUP; read -r line; kill -s KILL " + process.pid();
        try {
            Process watcher = new ProcessBuilder(SHELL.toString(), "-c", script)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            // Through the handle, since Process.destroy would close the pipe as well.
            return process.onExit()
                    .thenApply(ended -> watcher.toHandle().destroyForcibly())
                    .thenCompose(killed -> watcher.onExit());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
