package io.duetime.jdbc.format;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.jdbc.Outbox;
import io.duetime.jdbc.SetAsideRow;
import io.duetime.testsupport.KeyDump;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.TestClock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.redisson.api.RedissonClient;

/** Rows and markers that release 0.2.0 stored must still be applied once. Never change the fixture or what it expects. */
class OutboxFormatTest {
    private static final Path STORED = Path.of("src/test/resources/io/duetime/jdbc/format");
    private static final String KEYS = "format-2-outbox.txt";
    private static final String ROWS = "format-2-outbox.sql";
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final TaskType<String> ORDERS = TaskType.of("order", String.class);
    private static final TaskType<String> HOOKS =
            TaskType.of("hook", String.class).orderedGroups();

    /** A Redis, a database and an outbox of their own, on a clock at the start. */
    private static final class Site implements AutoCloseable {
        final RedisServer server = RedisServer.start();
        final RedissonClient client = server.newClient();
        final TestClock clock = new TestClock(START);
        final JdbcDataSource database = new JdbcDataSource();
        final Connection connection;
        final Duetime duetime;
        final Outbox outbox;

        Site(List<String> keys, List<String> statements) throws SQLException {
            KeyDump.load(keys, server);
            database.setURL("jdbc:h2:mem:" + UUID.randomUUID());
            connection = database.getConnection();
            execute(String.join("\n", statements));
            duetime = Duetime.builder(client)
                    .namespace("format")
                    .callTimeout(PATIENCE)
                    .testClock(clock)
                    .manualRuns()
                    .build();
            outbox = Outbox.builder(duetime, database).createTable().start();
        }

        void execute(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }

        void runAfter(Duration time) {
            clock.advance(time);
            duetime.runDue(PATIENCE);
        }

        /** Returns the statements that make the table again, with its rows. */
        List<String> script() throws SQLException {
            List<String> statements = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet rows =
                            statement.executeQuery("SCRIPT SIMPLE NOPASSWORDS NOSETTINGS TABLE duetime_outbox")) {
                while (rows.next()) {
                    statements.add(rows.getString(1));
                }
            }
            statements.removeIf(sql -> sql.startsWith("--") || sql.startsWith("CREATE USER"));
            return statements;
        }

        @Override
        public void close() throws SQLException {
            outbox.close();
            duetime.close();
            connection.close();
            client.shutdown();
            server.close();
        }
    }

    @Test
    void theReleasedFixtureOpensAndRunsToItsEnd() throws Exception {
        opensAndRunsToItsEnd(STORED);
    }

    /** Also leaves today's files in target, from where the next format's fixture can be copied. */
    @Test
    void soDoesWhatIsStoredToday() throws Exception {
        Path today = Path.of("target");
        try (Site site = new Site(List.of(), List.of())) {
            storeSetAside(site);
            storeAppliedButNotDeleted(site);
            storeWaiting(site);
            Files.write(today.resolve(KEYS), KeyDump.of(site.server));
            Files.write(today.resolve(ROWS), site.script());
        }
        opensAndRunsToItsEnd(today);
    }

    private static void storeSetAside(Site site) throws SQLException {
        site.duetime.admin().create(ORDERS);
        TaskQueue<String> wrongCount = site.duetime.queue(ORDERS.partitions(3));
        site.outbox.scheduleAll(
                site.connection, wrongCount, List.of(task("aside"), task("overtaken"), task("retried")));
        site.runAfter(Duration.ZERO);
        site.outbox.cancel(site.connection, site.duetime.queue(ORDERS), "overtaken");
        site.outbox.schedule(
                site.connection,
                site.duetime.queue(HOOKS),
                task("first").group("g").after(ofMinutes(5)));
        site.runAfter(Duration.ZERO);
    }

    /** The row comes back after its task is gone, so only its marker keeps it from being applied again. */
    private static void storeAppliedButNotDeleted(Site site) throws SQLException {
        TaskQueue<String> orders = site.duetime.queue(ORDERS);
        site.outbox.schedule(site.connection, orders, task("applied"));
        site.execute("CREATE TABLE copy AS SELECT * FROM duetime_outbox WHERE state = 0");
        site.runAfter(Duration.ZERO);
        site.execute("INSERT INTO duetime_outbox SELECT * FROM copy");
        orders.cancel("applied");
    }

    private static void storeWaiting(Site site) throws SQLException {
        Outbox outbox = site.outbox;
        TaskQueue<String> orders = site.duetime.queue(ORDERS);
        outbox.admin().retry(List.of(outbox.admin().setAside(0, 10).get(2).id()));
        outbox.scheduleAll(
                site.connection,
                orders,
                List.of(
                        task("cancelled"),
                        task("moved"),
                        task("replaced"),
                        Task.of("replacement").id("replaced").replacing(),
                        task("urgent").priority(9).at(START.plus(ofMinutes(2))),
                        task("debounced").debounce(ofMinutes(3), ofMinutes(10))));
        outbox.cancel(site.connection, orders, "cancelled");
        outbox.reschedule(site.connection, orders, "moved", ofMinutes(4));
        outbox.schedule(
                site.connection,
                site.duetime.queue(HOOKS),
                task("second").group("g").after(ofMinutes(5)));
    }

    private static void opensAndRunsToItsEnd(Path folder) throws Exception {
        try (Site site = new Site(Files.readAllLines(folder.resolve(KEYS)), Files.readAllLines(folder.resolve(ROWS)))) {
            assertThat(site.outbox.admin().stats().waiting()).isEqualTo(11);
            assertThat(site.outbox.admin().setAside(0, 10))
                    .extracting(SetAsideRow::change, SetAsideRow::isOvertaken)
                    .containsExactly(tuple("schedule \"aside\"", false), tuple("schedule \"overtaken\"", true));
            Queue<String> ran = new ConcurrentLinkedQueue<>();
            var worker = site.duetime.worker();
            List.of(ORDERS, HOOKS)
                    .forEach(type -> worker.handle(type, (text, context) -> {
                        long minute =
                                Duration.between(START, site.clock.instant()).toMinutes();
                        ran.add(text + " at " + minute + " with priority " + context.priority());
                    }));
            worker.start();

            site.runAfter(Duration.ZERO);
            for (int minute = 0; minute < 6; minute++) {
                site.runAfter(ofMinutes(1));
            }

            assertThat(ran)
                    .containsExactlyInAnyOrder(
                            "retried at 0 with priority 0",
                            "replacement at 0 with priority 0",
                            "urgent at 2 with priority 9",
                            "debounced at 3 with priority 0",
                            "moved at 4 with priority 0",
                            "first at 5 with priority 0",
                            "second at 5 with priority 0")
                    .containsSubsequence("first at 5 with priority 0", "second at 5 with priority 0");
            assertThat(site.outbox.admin().stats().waiting()).isZero();
            assertThat(site.server.call("KEYS", "*:outboxMarkers").texts()).isEmpty();
        }
    }

    private static Task<String> task(String id) {
        return Task.of(id).id(id);
    }
}
