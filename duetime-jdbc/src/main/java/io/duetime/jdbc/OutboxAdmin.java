package io.duetime.jdbc;

import io.duetime.DuetimeException;
import io.duetime.jdbc.internal.Inspection;
import io.duetime.jdbc.internal.Relay;
import java.sql.SQLException;
import java.util.List;

/**
 * Looks at an outbox's rows, and decides about those that are set aside. Each call takes a connection from the pool and
 * commits for itself. A failure of the database throws {@link DuetimeException}.
 */
public final class OutboxAdmin {
    private static final int MAX_PAGE_SIZE = 1000;

    private interface Query<T> {
        T run() throws SQLException;
    }

    private final Inspection inspection;
    private final Relay relay;

    OutboxAdmin(Inspection inspection, Relay relay) {
        this.inspection = inspection;
        this.relay = relay;
    }

    public OutboxStats stats() {
        return new OutboxStats(run(inspection::count), relay.obstacle());
    }

    /**
     * Lists up to 1,000 of the rows that are set aside, oldest first.
     *
     * @param afterId the last id of the page before, or 0
     */
    public List<SetAsideRow> setAside(long afterId, int limit) {
        if (limit < 1 || limit > MAX_PAGE_SIZE) {
            throw new IllegalArgumentException("limit must be from 1 to " + MAX_PAGE_SIZE + ", but is " + limit);
        }
        return run(() -> inspection.listSetAside(afterId, limit)).stream()
                .map(SetAsideRow::new)
                .toList();
    }

    /**
     * Sends rows that are set aside on their way again. They then take their type as it is stored, whatever partition
     * count or kind of groups their writer declared. A row stays aside if a later change to its id or ordered group has
     * {@linkplain SetAsideRow#isOvertaken overtaken} it or is on its way, since it might undo that one.
     *
     * @return how many rows it sent
     */
    public int retry(List<Long> ids) {
        int count = run(() -> inspection.retryInOrder(List.copyOf(ids)));
        relay.sweep();
        return count;
    }

    /** Like {@link #retry}, but also sends rows that are overtaken. A {@code schedule} then undoes a later {@code cancel}. */
    public int retryOutOfOrder(List<Long> ids) {
        int count = run(() -> inspection.retryInAnyOrder(List.copyOf(ids)));
        relay.sweep();
        return count;
    }

    /** Deletes rows that are set aside, and returns how many of these ids were. */
    public int delete(List<Long> ids) {
        return run(() -> inspection.delete(List.copyOf(ids)));
    }

    long deliveries() {
        return relay.deliveries();
    }

    private static <T> T run(Query<T> query) {
        try {
            return query.run();
        } catch (SQLException e) {
            throw new DuetimeException("The outbox could not use its table: " + e.getMessage(), e);
        }
    }
}
