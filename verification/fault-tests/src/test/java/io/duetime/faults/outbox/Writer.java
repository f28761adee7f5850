package io.duetime.faults.outbox;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.jdbc.Outbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;

/** One thread of an application. It commits and rolls back business rows, each with a change through the outbox. */
final class Writer {
    /** Begins the token of a change that is going to be rolled back. */
    static final String DOOMED = "doomed-";

    private static final List<Entry.Action> CHANGES_TO_IDS =
            List.of(Entry.Action.SCHEDULE, Entry.Action.REPLACE, Entry.Action.RESCHEDULE, Entry.Action.CANCEL);

    private final String name;
    private final Random random;
    private final DataSource pool;
    private final Duetime duetime;
    private final Outbox outbox;
    private int tokens;

    Writer(String name, long seed, DataSource pool, Duetime duetime, Outbox outbox) {
        this.name = name;
        this.random = new Random(seed);
        this.pool = pool;
        this.duetime = duetime;
        this.outbox = outbox;
    }

    void writeWhile(AtomicBoolean isWanted, int longestPauseMillis) throws InterruptedException {
        while (isWanted.get()) {
            try (Connection connection = pool.getConnection()) {
                transact(connection);
            } catch (SQLException databaseIsAway) {
                // The ledger will tell whether this transaction has committed.
                Thread.sleep(100);
            }
            // The other rows wait for a sweep, or for a later change of their subject.
            if (random.nextInt(4) > 0) {
                outbox.relay();
            }
            Thread.sleep(random.nextInt(longestPauseMillis));
        }
    }

    private void transact(Connection connection) throws SQLException, InterruptedException {
        connection.setAutoCommit(false);
        boolean rollsBack = random.nextInt(8) == 0;
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            if (random.nextInt(8) == 0) {
                Savepoint before = connection.setSavepoint();
                change(connection, DOOMED);
                connection.rollback(before);
            } else {
                change(connection, rollsBack ? DOOMED : "");
            }
        }
        if (random.nextInt(20) == 0) {
            // Rows with higher ids commit meanwhile.
            Thread.sleep(random.nextInt(200));
        }
        if (rollsBack) {
            connection.rollback();
        } else {
            connection.commit();
        }
    }

    private void change(Connection connection, String prefix) throws SQLException {
        String token = prefix + name + "-" + tokens++;
        Entry.Action action = anyOf(List.of(Entry.Action.PLAIN, Entry.Action.ORDERED, anyOf(CHANGES_TO_IDS)));
        String subject = anyOf(action == Entry.Action.ORDERED ? Ledger.GROUPS : Ledger.ID_SERIES);
        Optional<Integer> step = action == Entry.Action.PLAIN ? Optional.empty() : Ledger.takeStep(connection, subject);
        Entry entry = step.map(taken -> new Entry(token, action, subject, taken))
                .orElse(new Entry(token, Entry.Action.PLAIN, "", 0));
        Ledger.add(connection, entry);
        send(connection, entry);
    }

    private void send(Connection connection, Entry entry) throws SQLException {
        TaskQueue<String> keyed = duetime.queue(Entry.KEYED_TYPE);
        Task<String> task = Task.of(entry.token());
        // Half of the groups have a delay. All tasks of a group have the same one, so they run in the order of calls.
        Duration delay = Duration.ofMillis(Ledger.GROUPS.indexOf(entry.subject()) % 2 == 1 ? 50 : 0);
        switch (entry.action()) {
            case PLAIN -> outbox.schedule(connection, duetime.queue(Entry.PLAIN_TYPE), task);
            case ORDERED ->
                outbox.schedule(
                        connection,
                        duetime.queue(Entry.ORDERED_TYPE),
                        task.group(entry.subject()).after(delay));
            case SCHEDULE ->
                outbox.schedule(connection, keyed, task.id(entry.id()).at(entry.dueAt()));
            case REPLACE ->
                outbox.schedule(
                        connection, keyed, task.id(entry.id()).at(entry.dueAt()).replacing());
            case RESCHEDULE -> outbox.reschedule(connection, keyed, entry.id(), entry.dueAt());
            case CANCEL -> outbox.cancel(connection, keyed, entry.id());
        }
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
