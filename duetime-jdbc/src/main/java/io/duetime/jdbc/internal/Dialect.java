package io.duetime.jdbc.internal;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What differs between the databases. */
enum Dialect {
    POSTGRESQL(""),
    // On a small table, the optimizer would rather scan, and so wait for the rows of every open transaction.
    MYSQL(" FORCE INDEX (PRIMARY)"),
    MARIADB(MYSQL.byKey),
    H2("");

    /** Follows the table's name in a statement that must lock only the rows whose ids it names. */
    final String byKey;

    Dialect(String byKey) {
        this.byKey = byKey;
    }

    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return Stream.of(values())
                .filter(dialect -> dialect.name().equalsIgnoreCase(product))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The outbox supports PostgreSQL, MySQL, MariaDB and H2, but the database is " + product));
    }

    /** Returns SQL for the start of the statement in microseconds since 1970, whatever the time zone. */
    String now() {
        return switch (this) {
            case POSTGRESQL -> "(EXTRACT(EPOCH FROM statement_timestamp()) * 1000000)::bigint";
            case MYSQL, MARIADB -> "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))";
            // H2's CURRENT_TIMESTAMP stands still within a transaction, and reading its table of sessions can fail
            // while another session commits. So this JVM's clock counts, which for an embedded H2 is the same one.
            case H2 -> Long.toString(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        };
    }

    /** Returns a DELETE to which conditions can be added. MariaDB keeps to the key only if a join leaves no choice. */
    String delete(String table, List<Long> ids) {
        if (byKey.isEmpty()) {
            return "DELETE FROM " + table + " WHERE id IN " + listOf(ids);
        }
        String wanted = ids.stream().map(id -> "SELECT " + id + " n").collect(Collectors.joining(" UNION ALL "));
        return "DELETE t FROM (" + wanted + ") wanted STRAIGHT_JOIN " + table + " t" + byKey + " WHERE id = wanted.n";
    }

    static String listOf(List<Long> numbers) {
        return numbers.stream().map(String::valueOf).collect(Collectors.joining(",", "(", ")"));
    }

    String ddlFile() {
        return "io/duetime/jdbc/" + name().toLowerCase(Locale.ROOT) + ".sql";
    }
}
