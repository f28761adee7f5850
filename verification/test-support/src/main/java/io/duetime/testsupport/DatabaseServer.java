package io.duetime.testsupport;

import io.duetime.test.redis.internal.Tether;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A private database server on loopback, with its own files and a random password. It ends with this JVM. The caller
 * brings the JDBC driver.
 */
public final class DatabaseServer implements AutoCloseable {
    /** Below the ports that systems give to outgoing connections, so that none takes it during a restart. */
    private static final int FIRST_PORT = 10_000;

    private static final int PORTS = 2000;
    private static final String UNPRIVILEGED_USER = "nobody";

    private final DatabaseKind kind;
    private final Path program;
    private final List<String> settings;
    private final Path directory;
    private final String password = UUID.randomUUID().toString();
    private final int port = freePort();
    private @Nullable Process process;

    private DatabaseServer(DatabaseKind kind, List<String> settings) throws IOException {
        this.kind = kind;
        this.program = kind.program().orElseThrow(() -> new IllegalStateException(kind + ": " + kind.advice()));
        this.settings = settings;
        this.directory = Files.createTempDirectory("duetime-db");
    }

    /** Starts a server with its product's default durability. Settings are arguments, such as {@code --fsync=off}. */
    public static DatabaseServer start(DatabaseKind kind, String... settings) {
        try {
            DatabaseServer server = new DatabaseServer(kind, List.of(settings));
            try {
                server.setUp();
                server.restart();
                return server;
            } catch (IOException | RuntimeException e) {
                server.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a JDBC URL with user and password. */
    public String url() {
        return kind.url(port, password);
    }

    /** Returns a URL for another port, such as that of a {@link FaultProxy} to this server. */
    public String urlThrough(int otherPort) {
        return kind.url(otherPort, password);
    }

    public int port() {
        return port;
    }

    /** Ends the server as a crash would. */
    public synchronized void kill() {
        if (process != null) {
            List<ProcessHandle> children = process.descendants().toList();
            process.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
            process = null;
        }
    }

    /** Kills the server if it runs, starts it on the same port and files, and returns once it answers. */
    public synchronized void restart() {
        kill();
        List<String> command = new ArrayList<>(kind.serve(program, directory, port));
        command.addAll(settings);
        Process started = launch(command);
        process = started;
        Polling.until(kind + " answers", () -> {
            if (!started.isAlive()) {
                throw failure("has ended");
            }
            try (Connection unused = DriverManager.getConnection(url())) {
                return true;
            } catch (SQLException starting) {
                throw new UncheckedIOException(new IOException(starting));
            }
        });
    }

    @Override
    public synchronized void close() {
        if (process != null && kind == DatabaseKind.POSTGRESQL && process.isAlive()) {
            // It stops at once on this signal too, and unlike after a kill leaves no shared memory behind.
            Signals.send(process, "QUIT");
            process.onExit().join();
        }
        kill();
        try (Stream<Path> files = Files.walk(directory)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void setUp() throws IOException {
        String account = DatabaseKind.USER + "@'127.0.0.1'";
        Files.writeString(directory.resolve(DatabaseKind.PASSWORD_FILE), password);
        Files.write(
                directory.resolve(DatabaseKind.INIT_FILE),
                List.of(
                        "CREATE DATABASE IF NOT EXISTS " + DatabaseKind.USER + ";",
                        "CREATE USER IF NOT EXISTS " + account + " IDENTIFIED BY '" + password + "';",
                        "GRANT ALL ON *.* TO " + account + ";"));
        if (mustDropRoot()) {
            UserPrincipal owner =
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED_USER);
            Files.setOwner(directory, owner);
            Files.setOwner(directory.resolve(DatabaseKind.PASSWORD_FILE), owner);
        }
        if (launch(kind.setUp(program, directory)).onExit().join().exitValue() != 0) {
            throw failure("could not be set up");
        }
    }

    private boolean mustDropRoot() {
        return kind == DatabaseKind.POSTGRESQL && "root".equals(System.getProperty("user.name"));
    }

    private Process launch(List<String> command) {
        List<String> whole = new ArrayList<>(command);
        if (mustDropRoot()) {
            whole.addAll(0, List.of("setpriv", "--reuid=" + UNPRIVILEGED_USER, "--regid=65534", "--clear-groups"));
        }
        try {
            Process started = new ProcessBuilder(whole)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                    .start();
            var unused = Tether.tie(started);
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path log() {
        return directory.resolve("log");
    }

    private IllegalStateException failure(String what) {
        try {
            return new IllegalStateException(kind + " " + what + ":\n" + Files.readString(log()));
        } catch (IOException e) {
            return new IllegalStateException(kind + " " + what, e);
        }
    }

    private static int freePort() throws IOException {
        for (int tries = 1; ; tries++) {
            int port = FIRST_PORT + new SecureRandom().nextInt(PORTS);
            try (ServerSocket unused = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                return port;
            } catch (IOException taken) {
                if (tries == PORTS) {
                    throw taken;
                }
            }
        }
    }
}
