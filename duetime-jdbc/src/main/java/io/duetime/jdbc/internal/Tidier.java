package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Markers;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Has Redis forget the rows that are gone from the table. Its own thread does that, so no delivery waits for it. */
final class Tidier implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final Duration ALL_TYPES_EVERY = Duration.ofMinutes(10);

    private final Table table;
    private final Markers markers;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread daemon = new Thread(work, "duetime-outbox-tidier");
        daemon.setDaemon(true);
        return daemon;
    });
    private long nextLookAtAllTypes = System.nanoTime();

    Tidier(Table table, Markers markers) {
        this.table = table;
        this.markers = markers;
    }

    void start() {
        var unused = thread.scheduleWithFixedDelay(
                this::tidyOrLog, INTERVAL.toMillis(), INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    void tidy() throws SQLException {
        markers.tidy(table::existing);
        if (System.nanoTime() - nextLookAtAllTypes >= 0) {
            nextLookAtAllTypes = System.nanoTime() + ALL_TYPES_EVERY.toNanos();
            markers.watchAllTypes();
        }
    }

    /** Does not interrupt the thread, since that would close the file of an embedded H2. */
    @Override
    public void close() {
        thread.shutdown();
    }

    /** The relay meets the same failures, and logs them as warnings. */
    private void tidyOrLog() {
        try {
            tidy();
        } catch (SQLException | RuntimeException | Error e) {
            log.debug("Could not tidy the markers of {}", table.name, e);
        }
    }
}
