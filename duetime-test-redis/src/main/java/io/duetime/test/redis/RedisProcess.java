package io.duetime.test.redis;

import io.duetime.test.redis.internal.ServerProcess;
import java.util.ArrayList;
import java.util.List;

/**
 * A private {@code redis-server} or {@code valkey-server} on a free loopback port, with a temporary directory of its
 * own and no persistence. It ends on {@link #close()}, or when the JVM exits.
 *
 * <p>The program is the one that the system property {@code duetime.redis.server} names, or else the environment
 * variable {@code DUETIME_REDIS_SERVER}, or else the first on the {@code PATH}.
 */
public final class RedisProcess implements AutoCloseable {
    private final ServerProcess server;

    private RedisProcess(ServerProcess server) {
        this.server = server;
    }

    /**
     * Starts a server and returns once it accepts commands.
     *
     * @param arguments further settings as on the server's command line, such as {@code "--maxmemory", "64mb"}; its
     *     address, directory and log cannot be changed
     * @throws IllegalStateException if no server is installed, or it does not start; the message says which, and why
     */
    public static RedisProcess start(String... arguments) {
        return new RedisProcess(ServerProcess.start(port -> {
            List<String> all = new ArrayList<>(List.of(arguments));
            all.addAll(List.of("--port", String.valueOf(port)));
            return all;
        }));
    }

    /** The port on {@code 127.0.0.1}. */
    public int port() {
        return server.port();
    }

    /** The address as Redisson takes it, such as {@code redis://127.0.0.1:14021}. */
    public String address() {
        return "redis://" + ServerProcess.HOST + ":" + port();
    }

    /** Ends the server and deletes its directory. A second call does nothing. */
    @Override
    public void close() {
        server.close();
    }
}
