package io.duetime.faults.outbox;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** The application's own tables. What they hold at the end has committed, whatever its writer was told. */
final class Ledger {
    static final List<String> GROUPS = names("group-", 8);
    static final List<String> ID_SERIES = names("series-", 8);

    private Ledger() {}

    static void create(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE entries (token VARCHAR(40) PRIMARY KEY, action VARCHAR(20),"
                    + " subject VARCHAR(20), step INT)");
            statement.execute("CREATE TABLE subjects (name VARCHAR(20) PRIMARY KEY, steps INT)");
            for (String name :
                    Stream.concat(GROUPS.stream(), ID_SERIES.stream()).toList()) {
                statement.execute("INSERT INTO subjects VALUES ('" + name + "', 0)");
            }
        }
    }

    /**
     * Locks a subject until the transaction ends, so that all nodes' changes to it have one order, and returns its next
     * step. Returns nothing if it is locked, since its holder may be frozen.
     */
    static Optional<Integer> takeStep(Connection connection, String subject) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            String which = " WHERE name = '" + subject + "'";
            ResultSet row = statement.executeQuery("SELECT steps FROM subjects" + which + " FOR UPDATE SKIP LOCKED");
            if (!row.next()) {
                return Optional.empty();
            }
            int step = row.getInt(1);
            statement.executeUpdate("UPDATE subjects SET steps = steps + 1" + which);
            return Optional.of(step);
        }
    }

    static void add(Connection connection, Entry entry) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO entries VALUES (?, ?, ?, ?)")) {
            insert.setString(1, entry.token());
            insert.setString(2, entry.action().name());
            insert.setString(3, entry.subject());
            insert.setInt(4, entry.step());
            insert.executeUpdate();
        }
    }

    static List<Entry> read(DataSource source) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT token, action, subject, step FROM entries")) {
            while (row.next()) {
                entries.add(new Entry(
                        row.getString(1), Entry.Action.valueOf(row.getString(2)), row.getString(3), row.getInt(4)));
            }
        }
        return entries;
    }

    static long count(DataSource source, String tableAndCondition) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT COUNT(*) FROM " + tableAndCondition)) {
            row.next();
            return row.getLong(1);
        }
    }

    private static List<String> names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(i -> prefix + i).toList();
    }
}
