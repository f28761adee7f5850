package io.duetime.spring.observability;

import java.io.IOException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands alerts to one receiver, in order and on a thread of its own, so that a slow receiver holds up nothing else. */
final class Outbox implements AutoCloseable {
    interface Receiver {
        void receive(DuetimeAlert alert) throws IOException, InterruptedException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final int CAPACITY = 1000;
    private static final int DRAIN_SECONDS = 2;

    private final String name;
    private final Receiver receiver;
    private final ThreadPoolExecutor thread;

    Outbox(String name, Receiver receiver) {
        this.name = name;
        this.receiver = receiver;
        thread = new ThreadPoolExecutor(
                0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(CAPACITY), Threads.daemons("alert-" + name));
    }

    void add(DuetimeAlert alert) {
        try {
            thread.execute(() -> deliver(alert));
        } catch (RejectedExecutionException e) {
            LOG.error("The alert {} is too far behind, or closed, and misses: {}", name, alert);
        }
    }

    private void deliver(DuetimeAlert alert) {
        try {
            receiver.receive(alert);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (IOException | RuntimeException e) {
            LOG.error("The alert {} failed on: {}", name, alert, e);
        }
    }

    @Override
    public void close() {
        thread.shutdown();
        try {
            thread.awaitTermination(DRAIN_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.shutdownNow();
    }
}
