package io.duetime.benchmarks.systems;

import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.TaskQueue;
import io.duetime.benchmarks.subject.OrderTable;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Step;
import io.duetime.benchmarks.subject.SubjectLoop;
import io.duetime.benchmarks.subject.TransactionalSubject;
import io.duetime.benchmarks.subject.Transactions;
import io.duetime.jdbc.Outbox;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Duetime behind an outbox on its default settings. */
public final class OutboxSubject extends DuetimeSubject implements TransactionalSubject {
    private static final int ROWS_PER_CALL = 1000;
    private static final int POLL_MILLIS = 10;

    private final OrderTable orders;
    private final HikariDataSource pool;
    private Outbox outbox;

    private OutboxSubject(Setup setup) throws SQLException {
        super(setup);
        orders = new OrderTable(setup, WRITERS);
        pool = OrderTable.fill(new HikariDataSource(), setup, WRITERS);
        outbox = Outbox.builder(producer, pool).createTable().start();
    }

    public static void main(String[] arguments) throws IOException {
        Map<String, Step> steps = new HashMap<>(Transactions.steps());
        steps.put("leaveRows", (subject, request) -> ((OutboxSubject) subject).leaveRows(request));
        steps.put("relay", (subject, request) -> ((OutboxSubject) subject).relay(request));
        SubjectLoop.serve(OutboxSubject::new, steps);
    }

    @Override
    public OrderTable orders() {
        return orders;
    }

    @Override
    public void schedule(SampleTask task) throws SQLException {
        orders.commit(task, transaction -> scheduleIn(transaction, task));
        outbox.relay();
    }

    @Override
    public void scheduleIn(Connection transaction, SampleTask task) throws SQLException {
        outbox.schedule(transaction, queue, toTask(task));
    }

    /** Asks for the highest id, since a count would scan the table. The row that identifies the table has id -1. */
    @Override
    public void awaitRelay() throws SQLException, InterruptedException {
        while (orders.number("SELECT max(id) FROM duetime_outbox") > 0) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    @Override
    public void close() {
        outbox.close();
        super.close();
        pool.close();
        orders.close();
    }

    /** Writes rows that nothing relays, as while Redis is away: with manual runs, an outbox starts no thread. */
    private Map<String, Object> leaveRows(JsonNode request) throws SQLException {
        int count = request.path("count").asInt();
        outbox.close();
        try (Duetime manual = Duetime.builder(clients.connect()).manualRuns().build();
                Outbox writer = Outbox.builder(manual, pool).start();
                Connection connection = pool.getConnection()) {
            TaskQueue<String> unrelayed = manual.queue(type);
            for (int first = 0; first < count; first += ROWS_PER_CALL) {
                writer.scheduleAll(
                        connection,
                        unrelayed,
                        IntStream.range(first, Math.min(count, first + ROWS_PER_CALL))
                                .mapToObj(index -> toTask(SampleTask.parked(index)))
                                .toList());
            }
        }
        expectInRedis(0);
        return Map.of();
    }

    private Map<String, Object> relay(JsonNode request) throws SQLException, InterruptedException {
        int count = request.path("count").asInt();
        long start = System.nanoTime();
        outbox = Outbox.builder(producer, pool).start();
        awaitRelay();
        long nanos = System.nanoTime() - start;
        expectInRedis(count);
        return Map.of("count", count, "nanos", nanos);
    }

    private void expectInRedis(int count) {
        long stored = waiting();
        if (stored != count) {
            throw new IllegalStateException("Redis should hold " + count + " tasks, but holds " + stored);
        }
    }
}
