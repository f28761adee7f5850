package io.duetime.jdbc.internal;

import static io.duetime.jdbc.internal.Dialect.listOf;

import io.duetime.internal.outbox.NewRow;
import io.duetime.internal.outbox.Row;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writes and reads the rows of one namespace. Several namespaces may share the table. Thread-safe. */
public final class Table {
    static final int WAITING = 0;
    static final int SET_ASIDE = 1;
    static final int RETRIED = 2;
    static final int NO_CHANGE = 3;

    /** Set aside, and a later change of its route has been applied since. */
    static final int OVERTAKEN = 4;

    /** From 1,000 values on, MariaDB turns a list into a subquery, and no longer goes by the key. */
    static final int MAX_IDS_PER_STATEMENT = 500;

    static final int PAGE_ROWS = 1000;
    private static final int PAGE_BYTES = 8 << 20;
    private static final int SMALL_CONTENT_BYTES = 4096;
    private static final int MAX_REASON_CHARS = 1000;

    /**
     * Rows in the order of their ids, from one snapshot.
     *
     * @param rows leaves out those that are set aside or of another namespace
     * @param lastId the id of the last row that was looked at
     */
    record Page(List<Row> rows, long lastId, boolean hasMore) {}

    /**
     * Names one row. Its id alone does not: a database that was restored, or has failed over to a replica that lagged,
     * gives ids out again.
     */
    record Key(long id, long route, long calledAt) {
        static Key of(Row row) {
            return new Key(row.id(), row.route(), row.calledAt());
        }
    }

    final Database database;
    final String name;
    final String namespace;
    private final Supplier<OptionalLong> testTime;

    /** A node reads a route's earlier rows before it delivers one. Until it has met one aside, it can overtake none. */
    private volatile boolean hasMetRowsAside;

    public Table(Database database, String name, String namespace, Supplier<OptionalLong> testTime) {
        this.database = database;
        this.name = name;
        this.namespace = namespace;
        this.testTime = testTime;
    }

    /** Adds rows in the caller's transaction. */
    public void insert(Connection connection, List<NewRow> rows) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO " + name + " (namespace, task_type, route, called_at, state, content) VALUES (?, ?, ?, "
                        + now() + ", " + WAITING + ", ?)")) {
            for (NewRow row : rows) {
                insert.setString(1, namespace);
                insert.setString(2, row.type());
                insert.setLong(3, row.route());
                insert.setBytes(4, row.content());
                if (rows.size() == 1) {
                    insert.executeUpdate();
                    return;
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    /** Returns the highest id of any committed row. */
    long lastId() throws SQLException {
        List<Long> ids = new ArrayList<>();
        database.query("SELECT MAX(id) FROM " + name, row -> ids.add(row.getLong(1)));
        return ids.get(0);
    }

    /** The query names only the key, since any other condition may lead the database to scan a large table. */
    Page pageAfter(long id, long lastId) throws SQLException {
        return page("id > " + id, lastId);
    }

    Page firstPageOf(List<Long> routes) throws SQLException {
        return page("route IN " + listOf(routes), Long.MAX_VALUE);
    }

    Set<Long> existing(List<Long> ids) throws SQLException {
        Set<Long> found = new HashSet<>();
        for (List<Long> some : chunksOf(ids)) {
            database.query("SELECT id FROM " + name + " WHERE id IN " + listOf(some), row -> found.add(row.getLong(1)));
        }
        return found;
    }

    void delete(List<Key> rows) throws SQLException {
        Map<Long, Long> callTimes = rows.stream().collect(Collectors.toMap(Key::id, Key::calledAt, Math::max));
        for (List<Long> some : chunksOf(List.copyOf(callTimes.keySet()))) {
            database.update(database.dialect().delete(name, some) + " AND called_at IN "
                    + listOf(some.stream().map(callTimes::get).distinct().toList()));
        }
    }

    /** Marks the rows that are set aside ahead of these delivered ones. Call before those are deleted. */
    void markOvertakenBy(List<Key> rows) throws SQLException {
        if (!hasMetRowsAside) {
            return;
        }
        Map<Long, Long> lastIdByRoute = rows.stream().collect(Collectors.toMap(Key::route, Key::id, Math::max));
        for (List<Long> routes : chunksOf(List.copyOf(lastIdByRoute.keySet()))) {
            List<String> ranges = new ArrayList<>();
            database.query(
                    "SELECT DISTINCT route FROM " + name + " WHERE state = " + SET_ASIDE + " AND route IN "
                            + listOf(routes),
                    row -> ranges.add(
                            "(route = " + row.getLong(1) + " AND id < " + lastIdByRoute.get(row.getLong(1)) + ")"));
            if (!ranges.isEmpty()) {
                database.update("UPDATE " + name + " SET state = " + OVERTAKEN + " WHERE state = " + SET_ASIDE
                        + " AND (" + String.join(" OR ", ranges) + ")");
            }
        }
    }

    /**
     * Leaves a row alone that an operator has retried since it was read.
     *
     * @param routeById the rows, each with the route that it is to have from now on
     * @return how many it set aside
     */
    int setAside(Map<Long, Long> routeById, boolean wereRetried, String reason) throws SQLException {
        hasMetRowsAside = true;
        int count = 0;
        for (List<Long> some : chunksOf(List.copyOf(routeById.keySet()))) {
            String route = some.stream()
                    .map(id -> " WHEN " + id + " THEN " + routeById.get(id))
                    .collect(Collectors.joining("", "CASE id", " END"));
            count += database.update(
                    "UPDATE " + name + database.dialect().byKey + " SET state = " + SET_ASIDE
                            + ", route = " + route + ", reason = ? WHERE state = " + (wereRetried ? RETRIED : WAITING)
                            + " AND id IN "
                            + listOf(some),
                    List.of(reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS))));
        }
        return count;
    }

    /** Returns SQL for the time in microseconds. */
    String now() {
        OptionalLong test = testTime.get();
        return test.isPresent()
                ? Long.toString(test.getAsLong())
                : database.dialect().now();
    }

    static List<List<Long>> chunksOf(List<Long> ids) {
        // In one order on all nodes, so that two statements about the same rows cannot deadlock.
        List<Long> sorted = ids.stream().sorted().toList();
        List<List<Long>> chunks = new ArrayList<>();
        for (int from = 0; from < sorted.size(); from += MAX_IDS_PER_STATEMENT) {
            chunks.add(sorted.subList(from, Math.min(sorted.size(), from + MAX_IDS_PER_STATEMENT)));
        }
        return chunks;
    }

    /** Large contents come in a second query, once their sizes have shown how many fit into memory. */
    private Page page(String condition, long lastId) throws SQLException {
        PageReader reader = new PageReader(lastId);
        database.query(
                "SELECT id, namespace, state, task_type, route, " + now() + " - called_at, OCTET_LENGTH(content),"
                        + " CASE WHEN OCTET_LENGTH(content) <= " + SMALL_CONTENT_BYTES
                        + " THEN content END, called_at FROM "
                        + name
                        + " WHERE " + condition + " ORDER BY id LIMIT " + PAGE_ROWS,
                reader);
        Map<Long, byte[]> large = new HashMap<>();
        for (List<Long> some : chunksOf(List.copyOf(reader.large))) {
            database.query("SELECT id, content FROM " + name + " WHERE id IN " + listOf(some), row -> {
                large.put(row.getLong(1), row.getBytes(2));
                return true;
            });
        }
        List<Row> rows = new ArrayList<>();
        for (Row row : reader.rows) {
            byte[] content = reader.large.contains(row.id()) ? large.get(row.id()) : row.content();
            // A row that has gone between the two queries was delivered by another node.
            if (content != null) {
                rows.add(new Row(
                        row.id(), row.type(), row.route(), row.calledAt(), row.ageMicros(), row.isRetried(), content));
            }
        }
        return new Page(rows, reader.lastSeen, reader.isFull());
    }

    private final class PageReader implements Database.RowReader {
        final List<Row> rows = new ArrayList<>();
        final Set<Long> large = new HashSet<>();
        final long lastId;
        long lastSeen;
        int seen;
        long bytes;

        PageReader(long lastId) {
            this.lastId = lastId;
        }

        @Override
        public boolean read(ResultSet row) throws SQLException {
            long id = row.getLong(1);
            if (id > lastId) {
                return false;
            }
            lastSeen = id;
            seen++;
            int state = row.getInt(3);
            if (state == SET_ASIDE) {
                hasMetRowsAside = true;
            }
            if (namespace.equals(row.getString(2)) && (state == WAITING || state == RETRIED)) {
                byte[] content = row.getBytes(8);
                if (content == null) {
                    large.add(id);
                    content = new byte[0];
                }
                bytes += row.getLong(7);
                long age = Math.max(0, row.getLong(6));
                rows.add(new Row(id, row.getString(4), row.getLong(5), row.getLong(9), age, state == RETRIED, content));
            }
            return !isFull();
        }

        boolean isFull() {
            return seen == PAGE_ROWS || bytes >= PAGE_BYTES;
        }
    }
}
