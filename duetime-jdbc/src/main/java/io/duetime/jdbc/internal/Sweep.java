package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Pass;
import java.sql.SQLException;

/**
 * One walk through the whole table, from its lowest id. It keeps no position for the next, since rows commit out of
 * order.
 *
 * <p>It ends at the id that was highest when it began. Whatever had to precede one of those rows was committed by then,
 * and so shows on its page. A newer row might follow one that committed only after the walk had passed its place.
 */
final class Sweep {
    private final Table table;
    private final Shipper shipper;
    private final Pass pass;
    private final long lastId;
    private long position;
    private long wastedNanos;

    Sweep(Table table, Shipper shipper, Pass pass) throws SQLException {
        this.table = table;
        this.shipper = shipper;
        this.pass = pass;
        this.lastId = table.lastId();
    }

    boolean isOver() {
        return position >= lastId || pass.mustStartOver() || pass.isExhausted();
    }

    void shipNextPage() throws SQLException {
        Shipper.Outcome outcome = shipper.ship(pass, () -> table.pageAfter(position, lastId));
        position = outcome.page().hasMore() ? outcome.page().lastId() : lastId;
        wastedNanos += outcome.wastedNanos();
    }

    Pass pass() {
        return pass;
    }

    /** Returns how long the database has taken for pages on which no row could move. */
    long wastedNanos() {
        return wastedNanos;
    }
}
