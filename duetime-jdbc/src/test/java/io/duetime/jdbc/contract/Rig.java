package io.duetime.jdbc.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.Duetime;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.Clients;
import io.duetime.testsupport.SharedRedis;
import io.duetime.testsupport.Tap;
import io.duetime.testsupport.TestClock;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.redisson.api.RedissonClient;

/** One test's table, namespace, clock and nodes. */
final class Rig {
    final String url;
    final DataSource pool;
    final String namespace = SharedRedis.namespace();
    final String table = "outbox_" + namespace;
    final TestClock clock = new TestClock();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>();

    Rig(String url, DataSource pool) {
        this.url = url;
        this.pool = pool;
    }

    static HikariDataSource poolOf(String url, Consumer<HikariDataSource> settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMinimumIdle(1);
        settings.accept(pool);
        return pool;
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.add(0, resource);
        return resource;
    }

    Duetime.Builder duetime() {
        return duetime(SharedRedis.redisson());
    }

    Duetime.Builder duetime(RedissonClient client) {
        return Duetime.builder(client).namespace(namespace);
    }

    RedissonClient connect(String address) {
        RedissonClient client = Clients.connect(address);
        closeLater(() -> client.shutdown(0, 1, TimeUnit.SECONDS));
        return client;
    }

    /** A node on the test clock, which relays only during {@code runDue}. */
    Node manual() {
        return node(duetime().testClock(clock).manualRuns());
    }

    /** A node that relays and sweeps by itself. */
    Node live() {
        return node(duetime());
    }

    /** A node that has made its first sweep and makes no other unasked, so that it moves only what it relays. */
    Node promptOnly(Duetime.Builder duetime) {
        CountDownLatch swept = new CountDownLatch(1);
        Tap tap = new Tap();
        tap.after = sql -> {
            if (sql.contains("MAX(id)")) {
                swept.countDown();
            }
        };
        Node node = node(duetime, pool, tap, outbox -> outbox.sweepInterval(Duration.ofDays(1)));
        await().atMost(Cases.LONG).pollDelay(Duration.ZERO).until(() -> swept.getCount() == 0);
        return node;
    }

    Node node(Duetime.Builder duetime) {
        return node(duetime, pool, new Tap(), outbox -> {});
    }

    Node node(Duetime.Builder settings, DataSource source, Tap tap, Consumer<Outbox.Builder> changes) {
        Duetime duetime = settings.build();
        Outbox.Builder outbox = Outbox.builder(duetime, tap.on(source))
                .table(table)
                .createTable()
                .sweepInterval(Duration.ofMillis(50));
        changes.accept(outbox);
        return closeLater(new Node(duetime, outbox.start(), tap, source));
    }

    void update(String sql, Object... parameters) throws SQLException {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            statement.executeUpdate();
        }
    }

    /** Counts the members of the namespace's sorted sets of this name. */
    long members(String key) {
        return SharedRedis.server().call("KEYS", "duetime:" + namespace + ":*:" + key).texts().stream()
                .mapToLong(name -> SharedRedis.server().call("ZCARD", name).number())
                .sum();
    }

    /** Lets a manual node retire and drop all markers whose rows are gone. */
    void dropMarkers(Node node) {
        node.runDue();
        clock.advance(Duration.ofHours(2));
        node.runDue();
        assertThat(members("outboxMarkers")).isZero();
    }

    void close() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }
}
