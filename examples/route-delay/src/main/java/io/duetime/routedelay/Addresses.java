package io.duetime.routedelay;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.URISyntaxException;

/** Tries the addresses on the command line, so that a wrong one costs a line of output and not three failing JVMs. */
final class Addresses {
    private static final String NOT_A_URL = "--redis must be a URL such as redis://127.0.0.1:6379";
    private static final int REDIS_PORT = 6379;
    private static final int CONNECT_WITHIN_MILLIS = 10_000;

    private Addresses() {}

    static void requireRedis(String url) {
        InetSocketAddress address = addressOf(url);
        try (Socket socket = new Socket()) {
            socket.connect(address, CONNECT_WITHIN_MILLIS);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "--redis: cannot reach " + address.getHostString() + ":" + address.getPort() + ": "
                            + (address.isUnresolved() ? "unknown host" : e.getMessage()),
                    e);
        }
    }

    static void requireFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        } catch (IOException e) {
            throw new IllegalArgumentException("--port " + port + " cannot be used: " + e.getMessage(), e);
        }
    }

    /** No message repeats the URL, which may hold a password. */
    @SuppressWarnings("AddressSelection") // The Redis client, too, takes one address of a host.
    private static InetSocketAddress addressOf(String url) {
        URI uri;
        try {
            uri = new URI(url);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(NOT_A_URL, e);
        }
        if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("(?i)rediss?")) {
            throw new IllegalArgumentException(NOT_A_URL);
        }
        return new InetSocketAddress(uri.getHost(), uri.getPort() < 0 ? REDIS_PORT : uri.getPort());
    }
}
