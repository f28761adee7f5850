package io.duetime.jdbc.contract;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.OutboxStats;
import io.duetime.testsupport.Tap;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;

/** One instance of an application. */
record Node(Duetime duetime, Outbox outbox, Tap tap, DataSource pool) implements AutoCloseable {
    interface Work {
        void run(Connection connection) throws Exception;
    }

    <T> TaskQueue<T> queue(TaskType<T> type) {
        return duetime.queue(type);
    }

    Connection begin() throws SQLException {
        Connection connection = pool.getConnection();
        connection.setAutoCommit(false);
        return connection;
    }

    /** Commits, and does not relay. */
    void commit(Work work) throws Exception {
        try (Connection connection = begin()) {
            work.run(connection);
            connection.commit();
        }
    }

    void commit(TaskType<String> type, Task<String> task) throws Exception {
        commitAll(type, List.of(task));
    }

    void commitAll(TaskType<String> type, List<Task<String>> tasks) throws Exception {
        commit(connection -> outbox.scheduleAll(connection, queue(type), tasks));
    }

    /** Starts a worker, and returns the payloads of its runs as they come. */
    List<String> handle(TaskType<String> type) {
        List<String> runs = new CopyOnWriteArrayList<>();
        duetime.worker().handle(type, (payload, context) -> runs.add(payload)).start();
        return runs;
    }

    void runDue() {
        duetime.runDue(Cases.LONG);
    }

    OutboxStats stats() {
        return outbox.admin().stats();
    }

    TaskInfo find(TaskType<String> type, String id) {
        return queue(type).find(id).orElseThrow();
    }

    long scheduled(TaskType<?> type) {
        return duetime.admin().stats(type.name()).total(TypeStats.Total.SCHEDULED);
    }

    /** Waits until no more than this many rows do. */
    void awaitWaiting(long rows) {
        await().atMost(Cases.LONG).pollInterval(Duration.ofMillis(20)).until(() -> stats().waiting() <= rows);
    }

    @Override
    public void close() {
        outbox.close();
        duetime.close();
    }
}
