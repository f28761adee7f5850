package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Courier;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides when a sweep begins, and how far it goes. For one thread at a time. */
final class Sweeps {
    /** Reading rows that cannot move, as during an outage, may take about a tenth of the time. */
    private static final int REST_PER_WASTE = 10;

    private static final long LONGEST_REST_NANOS = Duration.ofMinutes(1).toNanos();

    private final Table table;
    private final Shipper shipper;
    private final Courier courier;
    private final long intervalNanos;
    private @Nullable Sweep current;
    private boolean isAnotherWanted = true;
    private boolean isResting;
    private long nextAt = System.nanoTime();
    private long restUntil = System.nanoTime();

    Sweeps(Table table, Shipper shipper, Courier courier, Duration interval) {
        this.table = table;
        this.shipper = shipper;
        this.courier = courier;
        this.intervalNanos = interval.toNanos();
    }

    long nanosUntilDue() {
        return current != null || isAnotherWanted ? 0 : nextAt - System.nanoTime();
    }

    /** A sweep that has left rows behind would skip the later ones of their partitions too, so it gives way. */
    void beginAnother() {
        isAnotherWanted = true;
        if (current != null && current.pass().hasLeftRows()) {
            current = null;
        }
    }

    /** Ships one page, so that the rows of fresh commits can go between two pages of a long sweep. */
    void step() throws SQLException {
        Sweep sweep = current;
        current = null;
        nextAt = System.nanoTime() + intervalNanos;
        if (sweep == null) {
            isResting = !isAnotherWanted && System.nanoTime() - restUntil < 0;
            isAnotherWanted = false;
            sweep = new Sweep(table, shipper, courier.pass());
        }
        if (!sweep.isOver()) {
            sweep.shipNextPage();
        }
        isAnotherWanted |= sweep.pass().mustStartOver();
        // While resting, a sweep ends at the first page that cannot move. That is enough to notice the end of an
        // outage.
        if (!sweep.isOver() && !(isResting && sweep.wastedNanos() > 0)) {
            current = sweep;
        } else if (!isResting) {
            restUntil = System.nanoTime() + Math.min(REST_PER_WASTE * sweep.wastedNanos(), LONGEST_REST_NANOS);
        }
    }
}
