package io.duetime.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Names, creates and checks an outbox's table. */
public final class Schema {
    public static final String DEFAULT_TABLE = "duetime_outbox";
    private static final Pattern NAME = Pattern.compile("([A-Za-z_]\\w{0,62}\\.)?[A-Za-z_]\\w{0,62}");

    /** One row stays in the table. Its route is the table's number, by which Redis tells its markers from others'. */
    private static final long NUMBER_ROW = -1;

    /** A Redis score holds this many bits exactly. */
    private static final int NUMBER_BITS = 52;

    private final Database database;
    private final String table;

    public Schema(Database database, String table) {
        this.database = database;
        this.table = table;
    }

    public static String checkName(String table) {
        if (!NAME.matcher(table).matches()) {
            throw new IllegalArgumentException("The outbox's table must be written like duetime_outbox or"
                    + " shop.duetime_outbox, each part up to 63 letters, digits and underscores, but is '" + table
                    + "'");
        }
        return table;
    }

    /** Sends no DDL if the table exists, so the application may lack the right to. */
    public void createIfMissing() throws SQLException {
        if (exists()) {
            return;
        }
        try {
            database.update(ddl());
        } catch (SQLException e) {
            // IF NOT EXISTS does not cover another node that creates the table at the same moment.
            if (!exists()) {
                throw e;
            }
        }
    }

    /** Returns the table's number, which the first node to ask chooses at random. */
    public long number() throws SQLException {
        OptionalLong stored = storedNumber();
        if (stored.isPresent()) {
            return stored.getAsLong();
        }
        long number = new SecureRandom().nextLong(1L << (NUMBER_BITS - 1), 1L << NUMBER_BITS);
        try {
            database.update(
                    "INSERT INTO " + table + " (id, namespace, task_type, route, called_at, state, reason, content)"
                            + " VALUES (?, '', '', ?, 0, ?, 'Identifies this table. Leave it here', ?)",
                    List.of(NUMBER_ROW, number, Table.NO_CHANGE, new byte[1]));
            return number;
        } catch (SQLException e) {
            // Another node may have been first.
            return storedNumber().orElseThrow(() -> e);
        }
    }

    public String advice() {
        return "If it is missing, call createTable() (in Spring, set duetime.outbox.create-table=true), or run "
                + database.dialect().ddlFile() + " from the jar of duetime-jdbc";
    }

    private OptionalLong storedNumber() throws SQLException {
        List<Long> numbers = new ArrayList<>();
        // Naming all columns shows at once if the table is not an outbox's.
        database.query(
                "SELECT route, namespace, task_type, called_at, state, reason, content FROM " + table + " WHERE id = "
                        + NUMBER_ROW,
                row -> numbers.add(row.getLong(1)));
        return numbers.stream().mapToLong(Long::longValue).findFirst();
    }

    private boolean exists() {
        try {
            var unused = storedNumber();
            return true;
        } catch (SQLException missing) {
            return false;
        }
    }

    private String ddl() {
        String file = "/" + database.dialect().ddlFile();
        try (InputStream text = Objects.requireNonNull(Schema.class.getResourceAsStream(file), file)) {
            return new String(text.readAllBytes(), UTF_8)
                    .replace(DEFAULT_TABLE, table)
                    .replace(";", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
