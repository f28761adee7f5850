package io.duetime.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;

/** The signals that {@link Process} cannot send. */
final class Signals {
    private Signals() {}

    static void send(Process process, String signal) {
        Process kill = shell("kill -s " + signal + " " + process.pid());
        if (kill.onExit().join().exitValue() != 0) {
            throw new IllegalStateException("Process " + process.pid() + " did not take SIG" + signal);
        }
    }

    /** Kills the process, frozen or not, when this JVM ends in any way: that closes the pipe which the shell reads. */
    static void tieToThisJvm(Process process) {
        Process watcher = shell("trap '' INT TERM HUP; read -r line; kill -s KILL " + process.pid());
        // Through the handle, since Process.destroy would close the pipe as well.
        var unused = process.onExit().thenRun(watcher.toHandle()::destroyForcibly);
    }

    private static Process shell(String script) {
        try {
            return new ProcessBuilder("sh", "-c", script)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
