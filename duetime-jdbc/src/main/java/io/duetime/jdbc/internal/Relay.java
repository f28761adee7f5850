package io.duetime.jdbc.internal;

import io.duetime.DuetimeException;
import io.duetime.internal.outbox.Courier;
import io.duetime.internal.outbox.OutboxPort;
import io.duetime.internal.outbox.Pass;
import io.duetime.internal.outbox.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves committed rows to Redis, on one thread. It looks up the routes of this node's commits at once, which also finds
 * the earlier rows that must go first. Sweeps find all other rows. Every node has one, and they need no agreement.
 */
public final class Relay implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofMillis(500);
    private static final Duration WAIT_AT_CLOSE = Duration.ofSeconds(5);

    /** If commits come so fast that this many share a look-up, the next one waits a moment for a fuller load. */
    private static final int BUSY_ROUTES = 4;

    private static final Duration LINGER = Duration.ofMillis(5);

    private final Table table;
    private final Inbox inbox = new Inbox();
    private final Deleter deleter;
    private final Shipper shipper;
    private final Courier courier;
    private final Sweeps sweeps;
    private final Tidier tidier;
    private final boolean isManual;
    private final Thread thread = new Thread(this::run, "duetime-outbox");
    private final ReentrantLock working = new ReentrantLock(true);
    private final Runnable leaveRunDue;
    private volatile @Nullable String failure;

    public Relay(OutboxPort port, Table table, long tableNumber, Duration sweepInterval) {
        this.table = table;
        this.deleter = new Deleter(table);
        this.shipper = new Shipper(table, deleter);
        this.courier = port.courier(tableNumber, new Courier.Listener() {
            @Override
            public void delivered(List<Row> rows) {
                shipper.noteDelivered(rows);
                inbox.wake();
            }

            @Override
            public void unblocked() {
                inbox.askForSweep();
            }
        });
        this.sweeps = new Sweeps(table, shipper, courier, sweepInterval);
        this.tidier = new Tidier(table, courier.markers());
        this.isManual = port.hasManualRuns();
        this.leaveRunDue = port.includeInRunDue(this::relayAll);
        if (!isManual) {
            thread.setDaemon(true);
            thread.start();
            tidier.start();
        }
    }

    /** Call after a commit with the routes of its rows. Does not block. */
    public void relay(Collection<Long> routes) {
        inbox.addRoutes(routes);
    }

    /** Does not block. */
    public void sweep() {
        inbox.askForSweep();
    }

    public long deliveries() {
        return shipper.deliveries();
    }

    /** Says why rows have stayed in the table, if that has happened lately. */
    public Optional<String> obstacle() {
        return Optional.ofNullable(failure).or(courier::obstacle);
    }

    @Override
    public void close() {
        leaveRunDue.run();
        tidier.close();
        inbox.close();
        try {
            thread.join(WAIT_AT_CLOSE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
        deleter.close();
    }

    private void run() {
        try {
            boolean isLast = false;
            while (!isLast) {
                inbox.await(() -> Math.min(sweeps.nanosUntilDue(), deleter.nanosUntilDue()));
                isLast = inbox.isClosed();
                TimeUnit.NANOSECONDS.sleep(round(isLast).toNanos());
            }
        } catch (InterruptedException e) {
            log.debug("The outbox was closed before its relay had finished", e);
        }
    }

    /** Returns how long to pause afterwards. */
    private Duration round(boolean isLast) {
        working.lock();
        try {
            int routes = relayRoutes();
            if (inbox.takeWishForSweep()) {
                sweeps.beginAnother();
            }
            boolean isSweeping = !isLast && sweeps.nanosUntilDue() <= 0;
            if (isLast) {
                deleter.finish();
            } else if (isSweeping || deleter.nanosUntilDue() <= 0) {
                deleter.start();
            }
            if (isSweeping) {
                sweeps.step();
            }
            noteSuccess();
            boolean isBusy = routes >= BUSY_ROUTES && routes < Table.MAX_IDS_PER_STATEMENT;
            return isBusy && !isSweeping ? LINGER : Duration.ZERO;
        } catch (SQLException | RuntimeException | Error e) {
            noteFailure(e);
            return isLast ? Duration.ZERO : PAUSE_AFTER_FAILURE;
        } finally {
            working.unlock();
        }
    }

    private int relayRoutes() throws SQLException {
        List<Long> routes = inbox.takeRoutes(Table.MAX_IDS_PER_STATEMENT);
        if (!routes.isEmpty()) {
            Pass pass = courier.pass();
            if (shipper.ship(pass, () -> table.firstPageOf(routes)).page().hasMore()) {
                inbox.askForSweep();
            }
            if (pass.mustStartOver()) {
                inbox.addRoutes(routes);
            }
        }
        return routes.size();
    }

    /** Sweeps on the thread of {@code runDue}, and tells whether that delivered any row. */
    private boolean relayAll() {
        working.lock();
        try {
            long before = shipper.deliveries();
            Sweep sweep;
            do {
                sweep = new Sweep(table, shipper, courier.thoroughPass());
                while (!sweep.isOver()) {
                    sweep.shipNextPage();
                    deleter.finish();
                }
            } while (sweep.pass().mustStartOver());
            if (isManual) {
                tidier.tidy();
            }
            return shipper.deliveries() > before;
        } catch (SQLException e) {
            throw new DuetimeException("The outbox could not use its table " + table.name + ": " + e.getMessage(), e);
        } finally {
            working.unlock();
        }
    }

    private void noteFailure(Throwable cause) {
        if (failure == null && !inbox.isClosed()) {
            log.warn("The outbox could not use its table {}, and will keep trying", table.name, cause);
        }
        failure = "table " + table.name + ": " + cause;
    }

    private void noteSuccess() {
        if (failure != null) {
            log.info("The outbox can use its table {} again", table.name);
            failure = null;
        }
    }
}
