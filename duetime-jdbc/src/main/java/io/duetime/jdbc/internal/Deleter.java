package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Deletes delivered rows. A deletion waits for the database's disk, so it runs on a thread of its own while the relay
 * goes on. If it fails, its rows are forgotten here: a later sweep finds them, and Redis knows them by their markers.
 * For one thread at a time.
 */
final class Deleter implements AutoCloseable {
    /** Deleting waits this long for company, so that it costs few commits. */
    private static final long DELETE_AFTER_NANOS = Duration.ofMillis(100).toNanos();

    private final Table table;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread daemon = new Thread(work, "duetime-outbox-deleter");
        daemon.setDaemon(true);
        return daemon;
    });
    private final Semaphore oneAtATime = new Semaphore(1);

    /** Redisson's threads add to it. */
    private final Set<Table.Key> waiting = ConcurrentHashMap.newKeySet();

    private volatile Set<Table.Key> underWay = Set.of();
    private volatile @Nullable Throwable failure;
    private long lastStartedAt = System.nanoTime();

    Deleter(Table table) {
        this.table = table;
    }

    /** Thread-safe. */
    void add(List<Row> delivered) {
        delivered.forEach(row -> waiting.add(Table.Key.of(row)));
    }

    /** Returns a test for rows that are delivered. Call before a read, which may still see those being deleted now. */
    Predicate<Row> delivered() {
        Set<Table.Key> beingDeleted = underWay;
        return row -> waiting.contains(Table.Key.of(row)) || beingDeleted.contains(Table.Key.of(row));
    }

    /** Leaves the waiting rows in the table. */
    void forgetWaiting() {
        waiting.clear();
    }

    /** Returns how long until {@link #start} is due. */
    long nanosUntilDue() {
        if (waiting.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return waiting.size() >= Table.PAGE_ROWS ? 0 : lastStartedAt + DELETE_AFTER_NANOS - System.nanoTime();
    }

    /**
     * Begins to delete the waiting rows, and throws if the deletion before has failed. If that one is still under way,
     * this waits for it only when a full page has piled up.
     */
    void start() throws SQLException {
        if (!underWay.isEmpty() && waiting.size() < Table.PAGE_ROWS) {
            lastStartedAt = System.nanoTime();
            return;
        }
        awaitEarlier();
        Set<Table.Key> rows = takeWaiting();
        if (rows.isEmpty()) {
            return;
        }
        oneAtATime.acquireUninterruptibly();
        try {
            underWay = rows;
            thread.execute(() -> deleteInBackground(rows));
        } catch (RuntimeException | Error e) {
            end();
            throw e;
        }
    }

    /** Returns when all delivered rows are gone. */
    void finish() throws SQLException {
        awaitEarlier();
        delete(takeWaiting());
    }

    /** Does not interrupt the thread, since that would close the file of an embedded H2. */
    @Override
    public void close() {
        thread.shutdown();
    }

    private Set<Table.Key> takeWaiting() {
        Set<Table.Key> rows = Set.copyOf(waiting);
        rows.forEach(waiting::remove);
        lastStartedAt = System.nanoTime();
        return rows;
    }

    /** Each statement has a time-out, which bounds this wait. */
    private void awaitEarlier() throws SQLException {
        oneAtATime.acquireUninterruptibly();
        oneAtATime.release();
        Throwable earlier = failure;
        failure = null;
        if (earlier != null) {
            throw earlier instanceof SQLException own ? own : new SQLException(earlier);
        }
    }

    private void deleteInBackground(Set<Table.Key> rows) {
        try {
            delete(rows);
        } catch (SQLException | RuntimeException | Error e) {
            failure = e;
        } finally {
            end();
        }
    }

    private void end() {
        underWay = Set.of();
        oneAtATime.release();
    }

    private void delete(Set<Table.Key> rows) throws SQLException {
        List<Table.Key> all = List.copyOf(rows);
        table.markOvertakenBy(all);
        table.delete(all);
    }
}
