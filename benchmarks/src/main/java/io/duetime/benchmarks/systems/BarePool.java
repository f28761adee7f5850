package io.duetime.benchmarks.systems;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The most that a queue can reach if it fetches nothing ahead: tasks lie in memory, and each thread alternates the
 * handler with one PING on a socket of its own.
 */
public final class BarePool implements Subject {
    private static final byte[] PING = "PING\r\n".getBytes(US_ASCII);
    private static final int PONG_BYTES = "+PONG\r\n".length();

    private final Setup setup;
    private final Queue<String> payloads = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    private BarePool(Setup setup) {
        this.setup = setup;
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(BarePool::new, Map.of());
    }

    @Override
    public void schedule(SampleTask task) {
        payloads.add(task.payload());
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        tasks.forEach(this::schedule);
    }

    @Override
    public boolean cancel(SampleTask task) {
        return payloads.remove(task.payload());
    }

    @Override
    public long waiting() {
        return payloads.size();
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        for (int i = 0; i < setup.slots(); i++) {
            threads.execute(() -> drain(handler));
        }
    }

    @Override
    public void close() {
        payloads.clear();
        threads.shutdown();
    }

    private void drain(Consumer<String> handler) {
        URI server = URI.create(setup.address());
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.setTcpNoDelay(true);
            for (String payload = payloads.poll(); payload != null; payload = payloads.poll()) {
                handler.accept(payload);
                socket.getOutputStream().write(PING);
                socket.getInputStream().readNBytes(PONG_BYTES);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
