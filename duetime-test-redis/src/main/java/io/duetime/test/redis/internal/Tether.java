package io.duetime.test.redis.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ends a process with this JVM even if no shutdown hook runs, as after an IDE's stop button. */
public final class Tether {
    private static final Path SHELL = Path.of("/bin/sh");

    private Tether() {}

    /** The JVM's end closes the pipe that a shell reads. Does nothing on a system without one. */
    public static void tie(Process process) {
        if (!Files.isExecutable(SHELL)) {
            return;
        }
        String script = "trap '' INT TERM HUP; read -r line; kill -s KILL " + process.pid();
        try {
            Process watcher = new ProcessBuilder(SHELL.toString(), "-c", script)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            // Through the handle, since Process.destroy would close the pipe as well.
            var unused = process.onExit().thenRun(() -> watcher.toHandle().destroyForcibly());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
