package io.duetime.benchmarks.subject;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** An application's own table in PostgreSQL, with a row for each tracked task, and its pool of connections. */
public final class OrderTable implements AutoCloseable {
    /** What else a transaction does. */
    public interface Work {
        void run(Connection connection) throws SQLException;
    }

    private final HikariDataSource pool;

    public OrderTable(Setup setup, int connections) throws SQLException {
        pool = fill(new HikariDataSource(), setup, connections);
        execute("CREATE TABLE orders (id integer PRIMARY KEY, payload text NOT NULL)");
    }

    /** Opens all of a pool's connections, so that no measurement pays for that. */
    public static HikariDataSource fill(HikariDataSource pool, Setup setup, int connections) throws SQLException {
        pool.setJdbcUrl(setup.databaseAddress() + "&reWriteBatchedInserts=true");
        pool.setMaximumPoolSize(connections);
        List<Connection> opened = new ArrayList<>();
        while (opened.size() < connections) {
            opened.add(pool.getConnection());
        }
        for (Connection connection : opened) {
            connection.close();
        }
        return pool;
    }

    /** Inserts a task's row and does the work, in one transaction. */
    public void commit(SampleTask task, Work work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            insert(connection, List.of(task.payload()));
            work.run(connection);
            connection.commit();
        }
    }

    /** Inserts rows as one JDBC batch, which commits itself. */
    public void insert(List<String> payloads) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            insert(connection, payloads);
        }
    }

    public long count() throws SQLException {
        return number("SELECT count(*) FROM orders");
    }

    public long number(String query) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            result.next();
            return result.getLong(1);
        }
    }

    public void execute(String sql) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    /** Does the work in a transaction that rolls back. */
    void rollBack(Work work) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            work.run(connection);
            connection.rollback();
        }
    }

    private static void insert(Connection connection, List<String> payloads) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO orders VALUES (?, ?)")) {
            for (String payload : payloads) {
                insert.setInt(1, SampleTask.indexOf(payload));
                insert.setString(2, payload);
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }
}
