import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.OutboxAlert;
import io.duetime.monitor.Alert;
import io.duetime.monitor.Monitor;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.h2.jdbcx.JdbcDataSource;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** Commits a task through the outbox and prints the alert that nobody runs it, with no Spring or Micrometer. */
public final class OutboxAndMonitor {
    private static final TaskType<String> UNHANDLED = TaskType.of("unhandled", String.class);

    public static void main(String[] args) throws Exception {
        Config config = new Config();
        config.useSingleServer().setAddress(args[0]);
        RedissonClient redisson = Redisson.create(config);
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1");
        BlockingQueue<Alert> alerts = new LinkedBlockingQueue<>();
        try (Duetime duetime = Duetime.builder(redisson).namespace("outbox").build();
                Outbox outbox = Outbox.builder(duetime, database).createTable().start();
                Monitor monitor = Monitor.builder(duetime, redisson)
                        .interval(Duration.ofMillis(200))
                        .lateAfter(Duration.ofMillis(200))
                        .check(OutboxAlert.of(List.of(outbox), Duration.ofMinutes(1)))
                        .listener(alerts::add)
                        .start();
                Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            outbox.schedule(connection, duetime.queue(UNHANDLED), Task.of("order-42"));
            connection.commit();
            outbox.relay();
            System.out.println("The monitor has an alert for " + alerts.take().subject());
        } finally {
            redisson.shutdown();
        }
    }
}
