package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Pass;
import io.duetime.internal.outbox.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands pages to the courier, and carries what became of their rows back to the table. For one thread at a time. */
final class Shipper {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    /** Deleting waits this long for company, so that it costs few commits and delays no delivery. */
    private static final long DELETE_AFTER_NANOS = Duration.ofMillis(100).toNanos();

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

    /** Delivered rows that are still to be deleted. Redisson's threads add to it. */
    private final Set<Table.Key> delivered = ConcurrentHashMap.newKeySet();

    private final AtomicLong deliveries = new AtomicLong();
    private long lastDeletedAt = System.nanoTime();

    Shipper(Table table) {
        this.table = table;
    }

    /** Thread-safe. */
    void noteDelivered(List<Row> rows) {
        rows.forEach(row -> delivered.add(Table.Key.of(row)));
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
        Table.Page page = query.read();
        long readNanos = System.nanoTime() - start;
        List<Pass.Refusal> refusals = pass.deliver(page.rows().stream()
                .filter(row -> !delivered.contains(Table.Key.of(row)))
                .toList());
        try {
            setAside(refusals);
        } catch (SQLException e) {
            // The delivered rows stay, so that the pass which sets these aside can see that they were overtaken.
            delivered.clear();
            throw e;
        }
        return new Outcome(page, refusals.isEmpty() && deliveries() == deliveriesBefore ? Math.max(1, readNanos) : 0);
    }

    /** Returns how long until {@link #deleteDelivered} is due. */
    long nanosUntilDeletion() {
        if (delivered.isEmpty()) {
            return Long.MAX_VALUE;
        }
        return delivered.size() >= Table.PAGE_ROWS ? 0 : lastDeletedAt + DELETE_AFTER_NANOS - System.nanoTime();
    }

    /** If this fails, the rows are forgotten here. A later sweep finds them, and Redis knows them by their markers. */
    void deleteDelivered() throws SQLException {
        List<Table.Key> rows = List.copyOf(delivered);
        rows.forEach(delivered::remove);
        lastDeletedAt = System.nanoTime();
        table.markOvertakenBy(rows);
        table.delete(rows);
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
