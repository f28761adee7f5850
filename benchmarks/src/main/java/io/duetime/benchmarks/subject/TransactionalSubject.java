package io.duetime.benchmarks.subject;

import java.sql.Connection;
import java.sql.SQLException;

/** A system whose {@link #schedule} commits a row of {@link #orders} together with the task. */
public interface TransactionalSubject extends Subject {
    /** The threads that commit. Each has a connection, and the system has as many again for its own work. */
    int WRITERS = 16;

    OrderTable orders();

    /** Adds a task to an open transaction. */
    void scheduleIn(Connection transaction, SampleTask task) throws SQLException;

    /** Says that tasks will be due at once and should start with the least delay, for a system that must be told. */
    default void executeImmediately() {}

    /** Returns once the outbox is empty, for a system that has one. */
    default void awaitRelay() throws Exception {}
}
