package io.duetime.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * Finds the thread's current transaction, for the calls of an {@link Outbox} that take no connection. Meant to be
 * implemented for a framework that manages transactions. Spring's is built in.
 */
public interface Transactions {
    /**
     * Runs the work on the connection of the current transaction, and throws an unchecked exception if it fails.
     *
     * @param afterCommit to be run once that transaction has committed. If it is not, the rows wait for a sweep.
     */
    void join(Work work, Runnable afterCommit);

    /** The outbox's statements. */
    interface Work {
        void run(Connection connection) throws SQLException;
    }
}
