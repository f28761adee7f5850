package io.duetime.faults.outbox;

import io.duetime.Duetime;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.DatabaseKind;
import io.duetime.testsupport.DatabaseServer;
import io.duetime.testsupport.Topology;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** What a storm needs beside its {@link OutboxNode}s: PostgreSQL, the handlers of their tasks, and the checker. */
public final class OutboxRig implements AutoCloseable {
    public static final List<TaskType<String>> TYPES = List.of(Entry.PLAIN_TYPE, Entry.ORDERED_TYPE, Entry.KEYED_TYPE);

    private final DatabaseServer database = DatabaseServer.start(DatabaseKind.POSTGRESQL);
    private final Connections connections;
    private final Observer observer;

    public record Verdict(int committedChanges, List<String> breaches) {}

    public OutboxRig(Topology redis, int confirmingReplicas) throws SQLException {
        connections = Connections.open(database.url(), redis.endpoint(), confirmingReplicas);
        observer = new Observer(connections, redis);
        try (Connection connection = connections.pool().getConnection();
                Duetime duetime = connections.duetime().build();
                Outbox unused = Outbox.builder(duetime, connections.pool())
                        .createTable()
                        .start()) {
            Ledger.create(connection);
        }
    }

    public DatabaseServer database() {
        return database;
    }

    /** Commits a business row without its task, as if the outbox had lost it. */
    public void plantLoss() throws SQLException {
        try (Connection connection = connections.pool().getConnection()) {
            Ledger.add(connection, new Entry("planted", Entry.Action.PLAIN, "", 0));
        }
    }

    /** Call once all nodes have stopped. Afterwards no handler runs, and no task of the outbox waits. */
    public Verdict finish() throws SQLException {
        observer.emptyTheTable();
        observer.awaitAllRuns();
        observer.hastenMarkersAway();
        Evidence evidence = observer.evidence();
        observer.cancelKeyed(evidence.keyed().keySet());
        observer.close();
        return new Verdict(
                evidence.committed().size(),
                Checker.check(evidence).stream().map(String::valueOf).toList());
    }

    @Override
    public void close() {
        try (database;
                connections) {
            observer.close();
        }
    }
}
