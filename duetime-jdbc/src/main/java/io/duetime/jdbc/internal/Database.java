package io.duetime.jdbc.internal;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;

/**
 * Runs the outbox's own statements, each in a transaction of its own, however the pool sets up its connections. It
 * never holds a connection while it waits for Redis.
 */
public final class Database {
    private static final int TIMEOUT_SECONDS = 30;

    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    interface RowReader {
        /** Returns false to leave the remaining rows unread. */
        boolean read(ResultSet row) throws SQLException;
    }

    private final DataSource source;
    private final Dialect dialect;
    private final int poolIsolation;

    public Database(DataSource source) throws SQLException {
        this.source = source;
        try (Connection connection = source.getConnection()) {
            dialect = Dialect.of(connection);
            poolIsolation = connection.getTransactionIsolation();
        }
    }

    Dialect dialect() {
        return dialect;
    }

    /**
     * Sends a query as plain text, so that it is planned for the table as it is now. A plan that PostgreSQL kept from
     * when the table was empty would scan all of it.
     */
    void query(String sql, RowReader reader) throws SQLException {
        var unused = transaction(connection -> {
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(TIMEOUT_SECONDS);
                return readAll(statement.executeQuery(sql), reader);
            }
        });
    }

    void query(String sql, List<Object> parameters, RowReader reader) throws SQLException {
        var unused = prepared(sql, parameters, statement -> readAll(statement.executeQuery(), reader));
    }

    /** Like {@link #query(String, RowReader)}, and returns how many rows it changed. */
    int update(String sql) throws SQLException {
        return transaction(connection -> {
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(TIMEOUT_SECONDS);
                return statement.executeUpdate(sql);
            }
        });
    }

    int update(String sql, List<Object> parameters) throws SQLException {
        return prepared(sql, parameters, PreparedStatement::executeUpdate);
    }

    private interface Execution {
        int run(PreparedStatement statement) throws SQLException;
    }

    private int prepared(String sql, List<Object> parameters, Execution execution) throws SQLException {
        return transaction(connection -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setQueryTimeout(TIMEOUT_SECONDS);
                for (int i = 0; i < parameters.size(); i++) {
                    statement.setObject(i + 1, parameters.get(i));
                }
                return execution.run(statement);
            }
        });
    }

    private static int readAll(ResultSet rows, RowReader reader) throws SQLException {
        int count = 0;
        while (rows.next() && reader.read(rows)) {
            count++;
        }
        return count;
    }

    /** A lower isolation would show rows that may yet roll back. A higher one takes locks that stop inserts. */
    private <T> T transaction(Work<T> work) throws SQLException {
        try (Connection connection = source.getConnection()) {
            if (poolIsolation == Connection.TRANSACTION_READ_COMMITTED) {
                return commit(connection, work);
            }
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            try (Undo unused = () -> connection.setTransactionIsolation(poolIsolation)) {
                return commit(connection, work);
            }
        }
    }

    private static <T> T commit(Connection connection, Work<T> work) throws SQLException {
        if (connection.getAutoCommit()) {
            return work.run(connection);
        }
        try (Undo unused = connection::rollback) {
            T result = work.run(connection);
            connection.commit();
            return result;
        }
    }

    /** Unlike a finally block, a resource that fails to close does not hide the first failure. */
    private interface Undo extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }
}
