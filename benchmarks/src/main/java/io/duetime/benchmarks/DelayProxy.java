package io.duetime.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Stands for a network in front of a server on loopback. It holds each reply back for a fixed time, and as on a wire
 * any number of them can be under way. Delaying one direction by the whole time needs half the timers of delaying both.
 */
final class DelayProxy implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("(?<=127\\.0\\.0\\.1:)\\d+");
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener = new ServerSocket(0, 1000, LOOPBACK);
    private final ExecutorService readers = Executors.newCachedThreadPool();
    private final ScheduledExecutorService delayedWrites = Executors.newSingleThreadScheduledExecutor();
    private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();
    private final String serverAddress;
    private final long delayNanos;

    private interface Sink {
        void accept(byte[] bytes) throws IOException;
    }

    DelayProxy(String serverAddress, Duration delay) throws IOException {
        this.serverAddress = serverAddress;
        this.delayNanos = delay.toNanos();
        int port = Integer.parseInt(PORT.matcher(serverAddress)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElseThrow());
        readers.execute(() -> acceptUntilClosed(port));
    }

    /** Returns the server's address with the proxy's port. */
    String address() {
        return PORT.matcher(serverAddress).replaceFirst(String.valueOf(listener.getLocalPort()));
    }

    @Override
    public void close() throws IOException {
        listener.close();
        sockets.forEach(DelayProxy::hangUp);
        readers.shutdownNow();
        delayedWrites.shutdownNow();
    }

    private void acceptUntilClosed(int port) {
        try {
            while (!listener.isClosed()) {
                Socket client = track(listener.accept());
                Socket server = track(new Socket(LOOPBACK, port));
                readers.execute(
                        () -> copy(client, bytes -> server.getOutputStream().write(bytes), server));
                readers.execute(() -> copy(server, bytes -> writeLater(client, bytes), client));
            }
        } catch (IOException closed) {
            sockets.forEach(DelayProxy::hangUp);
        }
    }

    private Socket track(Socket socket) throws IOException {
        sockets.add(socket);
        socket.setTcpNoDelay(true);
        return socket;
    }

    private void writeLater(Socket to, byte[] bytes) {
        Runnable write = () -> {
            try {
                to.getOutputStream().write(bytes);
            } catch (IOException e) {
                hangUp(to);
            }
        };
        var unused = delayedWrites.schedule(write, delayNanos, TimeUnit.NANOSECONDS);
    }

    private static void copy(Socket from, Sink sink, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = from.getInputStream()) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                sink.accept(Arrays.copyOf(buffer, count));
            }
        } catch (IOException | RuntimeException closed) {
            // Either side has hung up, or the proxy is closed.
        }
        hangUp(to);
    }

    private static void hangUp(Socket socket) {
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // The other side sees the connection end either way.
        }
    }
}
