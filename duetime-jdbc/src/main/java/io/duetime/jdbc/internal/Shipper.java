package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Pass;
import io.duetime.internal.outbox.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands pages to the courier, and carries what became of their rows back to the table. For one thread at a time. */
final class Shipper {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    interface Query {
        Table.Page read() throws SQLException;
    }

    /**
     * What one page came to.
     *
     * @param wastedNanos how long the database took for it, if none of its rows moved
     */
    record Outcome(Table.Page page, long wastedNanos) {}

    private final Table table;
    private final Deleter deleter;
    private final AtomicLong deliveries = new AtomicLong();

    Shipper(Table table, Deleter deleter) {
        this.table = table;
        this.deleter = deleter;
    }

    /** Thread-safe. */
    void noteDelivered(List<Row> rows) {
        deleter.add(rows);
        deliveries.addAndGet(rows.size());
    }

    /** Counts the rows that this node has delivered, some of which another may have delivered too. Thread-safe. */
    long deliveries() {
        return deliveries.get();
    }

    Outcome ship(Pass pass, Query query) throws SQLException {
        long deliveriesBefore = deliveries();
        long start = System.nanoTime();
        pass.beforeRead();
        Predicate<Row> isDelivered = deleter.delivered();
        Table.Page page = query.read();
        long readNanos = System.nanoTime() - start;
        List<Pass.Refusal> refusals =
                pass.deliver(page.rows().stream().filter(isDelivered.negate()).toList());
        try {
            setAside(refusals);
        } catch (SQLException e) {
            // The delivered rows stay, so that the pass which sets these aside can see that they were overtaken.
            deleter.forgetWaiting();
            throw e;
        }
        return new Outcome(page, refusals.isEmpty() && deliveries() == deliveriesBefore ? Math.max(1, readNanos) : 0);
    }

    private void setAside(List<Pass.Refusal> refusals) throws SQLException {
        record Cause(String reason, boolean wasRetried) {}
        Map<Cause, Map<Long, Long>> byCause = refusals.stream()
                .collect(Collectors.groupingBy(
                        refusal -> new Cause(refusal.reason(), refusal.row().isRetried()),
                        Collectors.toMap(refusal -> refusal.row().id(), Pass.Refusal::route)));
        for (Map.Entry<Cause, Map<Long, Long>> same : byCause.entrySet()) {
            Cause cause = same.getKey();
            int count = table.setAside(same.getValue(), cause.wasRetried(), cause.reason());
            if (count > 0) {
                log.error(
                        "Set aside {} of the rows in {}, which Redis cannot take: {}",
                        count,
                        table.name,
                        cause.reason());
            }
        }
    }
}
