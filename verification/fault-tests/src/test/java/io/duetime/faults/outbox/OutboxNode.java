package io.duetime.faults.outbox;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.jdbc.Outbox;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** The outbox's share of a storm's worker: it relays and sweeps, and one thread writes. */
public final class OutboxNode implements AutoCloseable {
    private static final int LONGEST_PAUSE_MILLIS = 400;

    private final HikariDataSource pool;
    private final Outbox outbox;
    private final AtomicBoolean isWriting = new AtomicBoolean(true);
    private final Writer writer;
    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

    public OutboxNode(String name, long seed, String url, Duetime duetime) {
        pool = Connections.poolOf(url);
        outbox = Outbox.builder(duetime, pool).start();
        writer = new Writer(name, seed, pool, duetime, outbox);
    }

    public void startWriting() {
        writing = CompletableFuture.runAsync(this::write, work -> new Thread(work).start());
    }

    /** Throws what the writing thread has thrown. */
    @Override
    public void close() {
        isWriting.set(false);
        try (pool;
                outbox) {
            writing.join();
        }
    }

    private void write() {
        try {
            writer.writeWhile(isWriting, LONGEST_PAUSE_MILLIS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
