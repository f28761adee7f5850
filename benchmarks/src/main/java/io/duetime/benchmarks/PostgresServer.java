package io.duetime.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL with room for all its data in memory. */
final class PostgresServer implements Server {
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));
    private static final String SETTINGS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories="
            + " -c shared_buffers=512MB -c max_wal_size=8GB";

    private final Path directory =
            Path.of(System.getProperty("java.io.tmpdir"), "duetime-postgres-" + UUID.randomUUID());
    private final Thread exitHook = new Thread(this::discard);
    private final int port;

    private PostgresServer() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    /** Starts one that, like the Redis servers beside it, never waits for its disk. */
    static PostgresServer start() throws IOException, InterruptedException {
        return start(SETTINGS + " -c fsync=off -c synchronous_commit=off -c full_page_writes=off");
    }

    /** Starts one whose commits wait for the disk, as they do by default. */
    static PostgresServer startDurable() throws IOException, InterruptedException {
        return start(SETTINGS + " -c fsync=on -c synchronous_commit=on");
    }

    private static PostgresServer start(String settings) throws IOException, InterruptedException {
        PostgresServer server = new PostgresServer();
        server.launch(settings);
        return server;
    }

    /** Holds the lock, so that an exit in the meantime waits for the server and then removes it. */
    private synchronized void launch(String settings) throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(exitHook);
        String data = directory.toString();
        run("initdb", "-D", data, "-U", "bench", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8");
        run("pg_ctl", "start", "-w", "-D", data, "-l", data + "/server.log", "-o", settings + " -p " + port);
    }

    static String version() throws IOException, InterruptedException {
        return run("postgres", "--version").replaceAll("\\D*([\\d.]+).*", "$1");
    }

    @Override
    public String address() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=bench";
    }

    @Override
    public void close() {
        discard();
        Runtime.getRuntime().removeShutdownHook(exitHook);
    }

    private synchronized void discard() {
        try {
            if (Files.exists(directory.resolve("postmaster.pid"))) {
                run("pg_ctl", "stop", "-m", "immediate", "-D", directory.toString());
            }
            Programs.output(new ProcessBuilder("rm", "-rf", directory.toString()));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("PostgreSQL in " + directory + " could not be removed", e);
        }
    }

    private static String run(String program, String... arguments) throws IOException, InterruptedException {
        // PostgreSQL refuses to run as root.
        List<String> command = new ArrayList<>(
                IS_ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.add(find(program));
        command.addAll(List.of(arguments));
        return Programs.output(
                new ProcessBuilder(command).directory(Path.of("/").toFile()));
    }

    /** Debian keeps the server's programs off the PATH. */
    private static String find(String program) throws IOException {
        if (!Files.isDirectory(DEBIAN_VERSIONS)) {
            return program;
        }
        try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
            return versions.map(version -> version.resolve("bin").resolve(program))
                    .filter(Files::isExecutable)
                    .map(Path::toString)
                    .max(Comparator.naturalOrder())
                    .orElse(program);
        }
    }
}
