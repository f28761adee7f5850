package io.duetime.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.testsupport.LeastAcl;
import io.duetime.testsupport.TestClock;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

/** The manual's samples without Spring, on a Redis that allows only the least ACL. */
class PlainJdbcSampleTest {
    private static final TaskType<Long> CLOSE =
            TaskType.of("close-order", Long.class).orderedGroups();

    @Test
    void theSamplesRunWithinTheLeastAcl() throws Exception {
        JdbcDataSource dataSource = new JdbcDataSource();
        dataSource.setURL("jdbc:h2:mem:plain;DB_CLOSE_DELAY=-1");
        TestClock clock = new TestClock();
        try (LeastAcl redis = LeastAcl.start("+srem");
                Duetime duetime = Duetime.builder(redis.client())
                        .testClock(clock)
                        .manualRuns()
                        .build()) {
            TaskQueue<Long> closings = duetime.queue(CLOSE);

            // sample: outbox-plain
            Outbox outbox = Outbox.builder(duetime, dataSource).createTable().start();

            try (Connection connection = dataSource.getConnection()) {
                connection.setAutoCommit(false);
                insertOrder(connection, 42);
                outbox.schedule(
                        connection, closings, Task.of(42L).id("order-42").after(Duration.ofMinutes(30)));
                connection.commit();
            }
            outbox.relay();
            // end sample

            duetime.runDue(Duration.ofSeconds(60));
            try (Connection connection = dataSource.getConnection()) {
                Task<Long> grouped = Task.of(1L).id("1").group("g").after(Duration.ofMinutes(1));
                outbox.schedule(connection, closings, grouped);
                outbox.reschedule(connection, closings, "g", "1", Duration.ofMinutes(2));
                outbox.cancel(connection, closings, "g", "1");
                outbox.schedule(
                        connection,
                        duetime.queue(CLOSE.partitions(2)),
                        Task.of(2L).id("set aside"));
            }
            duetime.runDue(Duration.ofSeconds(60));
            assertThat(outbox.admin().stats().setAside()).isEqualTo(1);

            // sample: outbox-set-aside
            List<SetAsideRow> rows = outbox.admin().setAside(0, 100);
            rows.forEach(System.out::println);
            outbox.admin().retry(rows.stream().map(SetAsideRow::id).toList());
            // end sample

            clock.advance(Duration.ofMinutes(5));
            duetime.runDue(Duration.ofSeconds(60));
            outbox.close();

            assertThat(closings.find("order-42")).isPresent();
            assertThat(closings.find("set aside")).isPresent();
            assertThat(redis.denied()).isEmpty();
        }
    }

    private static void insertOrder(Connection connection, long id) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table orders (id bigint)");
            statement.execute("insert into orders values (" + id + ")");
        }
    }
}
