package io.duetime.jdbc.internal;

import io.duetime.internal.outbox.Changes;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** What an operator does with the table: count its rows, and list, retry or delete those that are set aside. */
public final class Inspection {
    /** Enough for the start of a content, which ends with the task's id. */
    private static final int HEAD_BYTES = 2048;

    private static final String IS_SET_ASIDE = "state IN (" + Table.SET_ASIDE + ", " + Table.OVERTAKEN + ")";
    private static final String IS_WAITING = "state IN (" + Table.WAITING + ", " + Table.RETRIED + ")";

    public record Counts(long waiting, Duration oldestAge, long setAside) {}

    public record Entry(long id, String type, String change, Instant calledAt, String reason, boolean isOvertaken) {}

    private final Table table;

    public Inspection(Table table) {
        this.table = table;
    }

    public Counts count() throws SQLException {
        String isWaiting = "CASE WHEN " + IS_WAITING + " THEN called_at END";
        List<Counts> counts = new ArrayList<>();
        table.database.query(
                "SELECT COUNT(" + isWaiting + "), " + table.now() + " - MIN(" + isWaiting
                        + "), COUNT(CASE WHEN " + IS_SET_ASIDE + " THEN 1 END) FROM " + table.name
                        + " WHERE namespace = ?",
                List.of(table.namespace),
                row -> counts.add(new Counts(
                        row.getLong(1), Duration.of(Math.max(0, row.getLong(2)), ChronoUnit.MICROS), row.getLong(3))));
        return counts.get(0);
    }

    public List<Entry> listSetAside(long afterId, int limit) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        table.database.query(
                "SELECT id, task_type, SUBSTRING(content FROM 1 FOR " + HEAD_BYTES + "), called_at, reason, state FROM "
                        + table.name + " WHERE namespace = ? AND " + IS_SET_ASIDE + " AND id > ? ORDER BY id LIMIT "
                        + limit,
                List.of(table.namespace, afterId),
                row -> entries.add(new Entry(
                        row.getLong(1),
                        row.getString(2),
                        Changes.describe(row.getBytes(3)),
                        Instant.EPOCH.plus(row.getLong(4), ChronoUnit.MICROS),
                        Objects.requireNonNullElse(row.getString(5), ""),
                        row.getInt(6) == Table.OVERTAKEN)));
        return entries;
    }

    /** Leaves a row aside that is overtaken, or may be: a later row that is still in the table may have been applied. */
    public int retryInOrder(List<Long> ids) throws SQLException {
        Set<Long> safe = new HashSet<>(ids);
        for (List<Long> some : Table.chunksOf(ids)) {
            table.database.query(
                    "SELECT id FROM " + table.name + " aside WHERE id IN " + Dialect.listOf(some)
                            + " AND EXISTS (SELECT 1 FROM " + table.name + " later WHERE later.route = aside.route"
                            + " AND later.id > aside.id AND later." + IS_WAITING + ")",
                    row -> safe.remove(row.getLong(1)));
        }
        return retry(List.copyOf(safe), "state = " + Table.SET_ASIDE);
    }

    public int retryInAnyOrder(List<Long> ids) throws SQLException {
        return retry(ids, IS_SET_ASIDE);
    }

    public int delete(List<Long> ids) throws SQLException {
        return change(ids, IS_SET_ASIDE, some -> table.database.dialect().delete(table.name, some));
    }

    private int retry(List<Long> ids, String condition) throws SQLException {
        String update = "UPDATE " + table.name + table.database.dialect().byKey + " SET reason = NULL, state = ";
        return change(ids, condition, some -> update + Table.RETRIED + " WHERE id IN " + Dialect.listOf(some));
    }

    private int change(List<Long> ids, String condition, Function<List<Long>, String> statement) throws SQLException {
        int count = 0;
        for (List<Long> some : Table.chunksOf(ids)) {
            count += table.database.update(
                    statement.apply(some) + " AND namespace = ? AND " + condition, List.of(table.namespace));
        }
        return count;
    }
}
