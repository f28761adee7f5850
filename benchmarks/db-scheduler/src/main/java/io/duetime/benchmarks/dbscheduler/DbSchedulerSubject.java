package io.duetime.benchmarks.dbscheduler;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import com.github.kagkarlsson.scheduler.task.SchedulableInstance;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import io.duetime.benchmarks.subject.OrderTable;
import io.duetime.benchmarks.subject.SampleTask;
import io.duetime.benchmarks.subject.Setup;
import io.duetime.benchmarks.subject.Subject;
import io.duetime.benchmarks.subject.SubjectLoop;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** db-scheduler with lock-and-fetch on PostgreSQL. */
public class DbSchedulerSubject implements Subject {
    /** The columns that the library reads, without the index that only priorities need. */
    private static final String SCHEMA = """
            CREATE TABLE scheduled_tasks (
              task_name text, task_instance text, PRIMARY KEY (task_name, task_instance),
              task_data bytea, execution_time timestamptz NOT NULL, version bigint NOT NULL, priority smallint,
              picked boolean NOT NULL, picked_by text, last_heartbeat timestamptz,
              last_success timestamptz, last_failure timestamptz, consecutive_failures integer);
            CREATE INDEX ON scheduled_tasks (execution_time);
            CREATE INDEX ON scheduled_tasks (last_heartbeat);
            """;

    private final HikariDataSource database;
    private volatile Consumer<String> handler = payload -> {};
    private final OneTimeTask<String> type =
            Tasks.oneTime("bench", String.class).execute((task, context) -> handler.accept(task.getData()));
    final Scheduler scheduler;

    DbSchedulerSubject(Setup setup, HikariDataSource database) throws SQLException {
        this.database = OrderTable.fill(database, setup, Math.max(16, setup.slots() / 4));
        execute(SCHEMA);
        scheduler = Scheduler.create(database, type)
                .threads(setup.slots())
                .pollingInterval(Duration.ofMillis(100))
                .pollUsingLockAndFetch(4, 20)
                .serializer(new Text())
                .build();
    }

    public static void main(String[] arguments) throws IOException {
        SubjectLoop.serve(setup -> new DbSchedulerSubject(setup, new HikariDataSource()), Map.of());
    }

    @Override
    public void schedule(SampleTask task) throws SQLException {
        if (!scheduler.scheduleIfNotExists(toInstance(task))) {
            throw new IllegalStateException(task.id() + " exists");
        }
    }

    @Override
    public void scheduleAll(List<SampleTask> tasks) {
        scheduler.scheduleBatch(
                tasks.stream().<SchedulableInstance<?>>map(this::toInstance).toList());
    }

    @Override
    public boolean cancel(SampleTask task) {
        // Throws if the task is not there.
        scheduler.cancel(TaskInstanceId.of(type.getName(), task.id()));
        return true;
    }

    @Override
    public long waiting() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM scheduled_tasks")) {
            return count.next() ? count.getLong(1) : 0;
        }
    }

    @Override
    public void settle() throws SQLException {
        execute("VACUUM ANALYZE scheduled_tasks");
    }

    @Override
    public void startWorkers(Consumer<String> handler) {
        this.handler = handler;
        scheduler.start();
    }

    @Override
    public void close() {
        scheduler.stop();
        database.close();
    }

    private SchedulableInstance<String> toInstance(SampleTask task) {
        return SchedulableInstance.of(type.instance(task.id(), task.payload()), task.due());
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Quicker than the default, Java serialization. */
    private static final class Text implements Serializer {
        @Override
        public byte[] serialize(Object payload) {
            return payload.toString().getBytes(UTF_8);
        }

        @Override
        public <T> T deserialize(Class<T> type, byte[] bytes) {
            return type.cast(new String(bytes, UTF_8));
        }
    }
}
