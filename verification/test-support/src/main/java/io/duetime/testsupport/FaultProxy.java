package io.duetime.testsupport;

import static io.duetime.test.redis.internal.ServerProcess.HOST;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy on loopback that fails on demand. As in TCP, a stream never has a gap: a connection that has lost one
 * reply delivers no later one.
 */
public final class FaultProxy implements AutoCloseable {
    private static final int BACKLOG = 512;

    private final int serverPort;
    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final Queue<Trap> traps = new ConcurrentLinkedQueue<>();
    private final Throttle requests = new Throttle();
    private final Throttle replies = new Throttle();
    private boolean isCut;

    /** What becomes of a connection whose reply was dropped. */
    public enum Then {
        /** It is reset, so the client knows at once. */
        CUT,
        /** It stays open, so the client has to time out. */
        STAY_SILENT
    }

    record Trap(Predicate<String> request, Then then, CompletableFuture<Void> sprung) {}

    private FaultProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        listener = new ServerSocket(0, BACKLOG, InetAddress.getLoopbackAddress());
    }

    public static FaultProxy to(int serverPort) {
        try {
            FaultProxy proxy = new FaultProxy(serverPort);
            Link.startThread(proxy::acceptAll);
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String address() {
        return "redis://" + HOST + ":" + port();
    }

    /**
     * Lets the next request that matches reach the server, and drops its reply. The future completes when the server
     * has replied; cancel it to take the trap away.
     *
     * @param request tests the bytes of each read from a client, as ISO-8859-1 text
     */
    public CompletableFuture<Void> dropNextReply(Predicate<String> request, Then then) {
        Trap trap = new Trap(request, then, new CompletableFuture<>());
        traps.add(trap);
        return trap.sprung;
    }

    /** The open connections go on passing requests, but never a reply again. New connections work. */
    public void dropReplies() {
        links.forEach(Link::deafen);
    }

    /** The open connections hold back all bytes, and their closing, until {@link #thaw}. New connections work. */
    public void freeze() {
        links.forEach(link -> link.setFrozen(true));
    }

    /** Delivers what was held back, however late that is. */
    public void thaw() {
        links.forEach(link -> link.setFrozen(false));
    }

    /**
     * Makes this a slow link: each direction passes this many bytes a second, which all connections share, open and
     * new. 10 Mbit/s is 1,250,000.
     */
    public void limitBandwidth(long bytesPerSecond) {
        if (bytesPerSecond < 1) {
            throw new IllegalArgumentException("bytesPerSecond must be positive, but is " + bytesPerSecond);
        }
        requests.limit(bytesPerSecond);
        replies.limit(bytesPerSecond);
    }

    /** Ends {@link #limitBandwidth}, also for the bytes that are on their way. */
    public void liftBandwidthLimit() {
        limitBandwidth(Throttle.UNLIMITED);
    }

    /** Makes this a long link: each reply arrives this much later. */
    public void delayReplies(Duration delay) {
        replies.delay(delay);
    }

    /** Resets the open connections. New connections work. */
    public void resetConnections() {
        links.forEach(Link::reset);
    }

    /** Resets the open connections, and each new one until {@link #restore}. */
    public synchronized void cut() {
        isCut = true;
        resetConnections();
    }

    public synchronized void restore() {
        isCut = false;
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        cut();
    }

    @Nullable
    Trap takeTrap(Supplier<String> request) {
        traps.removeIf(trap -> trap.sprung.isDone());
        for (Trap trap : List.copyOf(traps)) {
            if (trap.request.test(request.get()) && traps.remove(trap)) {
                return trap;
            }
        }
        return null;
    }

    void forget(Link link) {
        links.remove(link);
    }

    private void acceptAll() {
        try {
            while (true) {
                admit(listener.accept());
            }
        } catch (IOException closed) {
            // The proxy is closed.
        }
    }

    private synchronized void admit(Socket client) {
        Link link = new Link(this, client, requests, replies);
        if (isCut) {
            link.reset();
        } else {
            links.add(link);
            link.open(serverPort);
        }
    }
}
