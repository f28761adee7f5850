package io.duetime.jdbc;

import io.duetime.Duetime;
import io.duetime.DuetimeException;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskQueue;
import io.duetime.internal.outbox.Changes;
import io.duetime.internal.outbox.NewRow;
import io.duetime.internal.outbox.OutboxPort;
import io.duetime.jdbc.internal.Database;
import io.duetime.jdbc.internal.Inspection;
import io.duetime.jdbc.internal.Relay;
import io.duetime.jdbc.internal.Schema;
import io.duetime.jdbc.internal.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;

/**
 * Changes tasks if, and only if, a database transaction commits. Each change is a row in that transaction, which any
 * node then takes to Redis, exactly once. No call here waits for Redis. Thread-safe; share one per database.
 *
 * <p>Bad input throws {@link IllegalArgumentException} or {@link NullPointerException} at the call, before anything is
 * written. A delay counts from the call. Since Redis is asked only later, no call tells whether the id was in use.
 *
 * <p>A call with a {@link Connection} writes on that one, which must lead to this outbox's database. Call {@link #relay}
 * after its commit. A call without one joins the current transaction: see {@link Builder#transactions}.
 */
public final class Outbox implements AutoCloseable {
    private static final int MAX_ROUTES_PER_THREAD = 1000;

    private final String name;
    private final String namespace;
    private final Changes changes;
    private final Table table;
    private final Relay relay;
    private final Transactions transactions;
    private final OutboxAdmin admin;

    /** The routes of the rows that a thread has written since its last {@link #relay}. */
    @SuppressWarnings("ThreadLocalUsage") // Each outbox has its own rows.
    private final ThreadLocal<Set<Long>> unrelayed = ThreadLocal.withInitial(HashSet::new);

    private Outbox(Builder settings, Database database, long tableNumber) {
        name = settings.table + "@" + HexFormat.of().toHexDigits(tableNumber, 6);
        namespace = settings.namespace;
        changes = settings.port.changes();
        transactions = settings.transactions;
        table = new Table(database, settings.table, namespace, settings.port::testTime);
        relay = new Relay(settings.port, table, tableNumber, settings.sweepInterval);
        admin = new OutboxAdmin(new Inspection(table), relay);
    }

    /** Begins an outbox. The data source must lead to the primary, not a replica. Both stay the caller's to close. */
    public static Builder builder(Duetime duetime, DataSource dataSource) {
        return new Builder(duetime, dataSource);
    }

    /** Like {@link TaskQueue#schedule}. Returns the task's id. */
    public <T> String schedule(Connection connection, TaskQueue<T> queue, Task<? extends T> task) throws SQLException {
        return write(connection, changes.schedule(queue, task)).taskId();
    }

    public <T> String schedule(TaskQueue<T> queue, Task<? extends T> task) {
        return write(changes.schedule(queue, task)).taskId();
    }

    /** Like {@link TaskQueue#scheduleAll}, with one JDBC batch. Returns the tasks' ids, in order. */
    public <T> List<String> scheduleAll(
            Connection connection, TaskQueue<T> queue, List<? extends Task<? extends T>> tasks) throws SQLException {
        List<NewRow> rows = changes.scheduleAll(queue, tasks);
        write(connection, rows);
        return rows.stream().map(NewRow::taskId).toList();
    }

    public <T> List<String> scheduleAll(TaskQueue<T> queue, List<? extends Task<? extends T>> tasks) {
        List<NewRow> rows = changes.scheduleAll(queue, tasks);
        write(rows);
        return rows.stream().map(NewRow::taskId).toList();
    }

    /** Like {@link TaskQueue#cancel}. */
    public void cancel(Connection connection, TaskQueue<?> queue, String id) throws SQLException {
        write(connection, changes.cancel(queue, Optional.empty(), id));
    }

    public void cancel(TaskQueue<?> queue, String id) {
        write(changes.cancel(queue, Optional.empty(), id));
    }

    /** Like {@link TaskGroup#cancel}. */
    public void cancel(Connection connection, TaskQueue<?> queue, String group, String id) throws SQLException {
        write(connection, changes.cancel(queue, named(group), id));
    }

    public void cancel(TaskQueue<?> queue, String group, String id) {
        write(changes.cancel(queue, named(group), id));
    }

    /** Like {@link TaskQueue#reschedule(String, Instant)}. */
    public void reschedule(Connection connection, TaskQueue<?> queue, String id, Instant time) throws SQLException {
        write(connection, changes.reschedule(queue, Optional.empty(), id, time));
    }

    public void reschedule(TaskQueue<?> queue, String id, Instant time) {
        write(changes.reschedule(queue, Optional.empty(), id, time));
    }

    /** Like {@link TaskQueue#reschedule(String, Duration)}. */
    public void reschedule(Connection connection, TaskQueue<?> queue, String id, Duration delay) throws SQLException {
        write(connection, changes.reschedule(queue, Optional.empty(), id, delay));
    }

    public void reschedule(TaskQueue<?> queue, String id, Duration delay) {
        write(changes.reschedule(queue, Optional.empty(), id, delay));
    }

    /** Like {@link TaskGroup#reschedule(String, Instant)}. */
    public void reschedule(Connection connection, TaskQueue<?> queue, String group, String id, Instant time)
            throws SQLException {
        write(connection, changes.reschedule(queue, named(group), id, time));
    }

    public void reschedule(TaskQueue<?> queue, String group, String id, Instant time) {
        write(changes.reschedule(queue, named(group), id, time));
    }

    /** Like {@link TaskGroup#reschedule(String, Duration)}. */
    public void reschedule(Connection connection, TaskQueue<?> queue, String group, String id, Duration delay)
            throws SQLException {
        write(connection, changes.reschedule(queue, named(group), id, delay));
    }

    public void reschedule(TaskQueue<?> queue, String group, String id, Duration delay) {
        write(changes.reschedule(queue, named(group), id, delay));
    }

    /**
     * Sends the rows that this thread has committed on their way, and returns at once. Without this call they wait for
     * the next sweep. It does no harm after a rollback, or on another thread, where it starts a sweep.
     */
    public void relay() {
        Set<Long> routes = unrelayed.get();
        unrelayed.remove();
        if (routes.isEmpty() || routes.size() >= MAX_ROUTES_PER_THREAD) {
            relay.sweep();
        } else {
            relay.relay(routes);
        }
    }

    public OutboxAdmin admin() {
        return admin;
    }

    /** Returns the table's name, and a number that tells it from tables of that name in other databases. */
    public String name() {
        return name;
    }

    /** Stops relaying, after up to 5 s for the latest commits. Rows that remain, or come later, wait for another node. */
    @Override
    public void close() {
        relay.close();
    }

    String namespace() {
        return namespace;
    }

    private NewRow write(Connection connection, NewRow row) throws SQLException {
        write(connection, List.of(row));
        return row;
    }

    private NewRow write(NewRow row) {
        write(List.of(row));
        return row;
    }

    private void write(Connection connection, List<NewRow> rows) throws SQLException {
        table.insert(Objects.requireNonNull(connection, "connection must not be null"), rows);
        if (connection.getAutoCommit()) {
            relay.relay(routesOf(rows));
        } else if (unrelayed.get().size() < MAX_ROUTES_PER_THREAD) {
            rows.stream().limit(MAX_ROUTES_PER_THREAD).map(NewRow::route).forEach(unrelayed.get()::add);
        }
    }

    private void write(List<NewRow> rows) {
        List<Long> routes = routesOf(rows);
        transactions.join(connection -> table.insert(connection, rows), () -> relay.relay(routes));
    }

    private static List<Long> routesOf(List<NewRow> rows) {
        return rows.stream().map(NewRow::route).toList();
    }

    private static Optional<String> named(String group) {
        return Optional.of(Objects.requireNonNull(group, "group must not be null"));
    }

    /** Settings of an {@link Outbox}. */
    public static final class Builder {
        private static final Duration LONGEST_SWEEP_INTERVAL = Duration.ofDays(1);

        private final OutboxPort port;
        private final String namespace;
        private final DataSource dataSource;
        private String table = Schema.DEFAULT_TABLE;
        private boolean createsTable;
        private Duration sweepInterval = Duration.ofSeconds(1);
        private Transactions transactions = (work, afterCommit) -> {
            throw new IllegalStateException("This outbox cannot find the current transaction. Pass its Connection, or"
                    + " in Spring begin the outbox with SpringOutbox.builder");
        };

        private Builder(Duetime duetime, DataSource dataSource) {
            this.port = OutboxPort.of(duetime);
            this.namespace = duetime.namespace();
            this.dataSource = Objects.requireNonNull(dataSource, "dataSource must not be null");
        }

        /** Names the table, with its schema if need be. The name is not quoted. Default: {@code duetime_outbox}. */
        public Builder table(String name) {
            table = Schema.checkName(Objects.requireNonNull(name, "table must not be null"));
            return this;
        }

        /** Creates the table at the start if it is missing. Nodes may do so together. */
        public Builder createTable() {
            createsTable = true;
            return this;
        }

        /** Sets how often this node looks for rows that nobody has relayed. Default: 1 s. */
        public Builder sweepInterval(Duration interval) {
            if (interval.compareTo(Duration.ofMillis(1)) < 0 || interval.compareTo(LONGEST_SWEEP_INTERVAL) > 0) {
                throw new IllegalArgumentException("sweepInterval must be from 1 ms to 1 day, but is " + interval);
            }
            sweepInterval = interval;
            return this;
        }

        /** Sets how the calls without a connection find one. By default they throw. */
        public Builder transactions(Transactions value) {
            transactions = Objects.requireNonNull(value, "transactions must not be null");
            return this;
        }

        /**
         * Checks the table and starts to relay, on threads that do not keep the JVM alive. It does not wait for Redis.
         *
         * @throws DuetimeException if the database cannot be reached, or lacks the table
         */
        public Outbox start() {
            String advice = "";
            try {
                Database database = new Database(dataSource);
                Schema schema = new Schema(database, table);
                if (createsTable) {
                    schema.createIfMissing();
                } else {
                    advice = ". " + schema.advice();
                }
                return new Outbox(this, database, schema.number());
            } catch (SQLException e) {
                throw new DuetimeException(
                        "The outbox cannot use its table " + table + " (" + e.getMessage() + ")" + advice, e);
            }
        }
    }
}
