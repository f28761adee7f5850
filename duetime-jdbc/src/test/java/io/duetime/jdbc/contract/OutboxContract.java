package io.duetime.jdbc.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import io.duetime.testsupport.DatabaseKind;
import io.duetime.testsupport.DatabaseServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;

/** What holds on every database. Each one extends this, and starts its server once. */
@TestInstance(Lifecycle.PER_CLASS)
abstract class OutboxContract
        implements TransactionCases, OnceCases, OrderCases, ObstacleCases, RetryCases, TimeCases, TableCases {
    private DatabaseServer server;
    private Rig rig;

    /** Returns the JDBC URL. */
    abstract String startDatabase();

    /** Skips the suite if the program is missing, except in CI. {@code ./test} shows the line that says so. */
    final String start(DatabaseKind kind, String... settings) {
        if (!kind.isInstalled() && System.getenv("CI") == null) {
            System.out.println("SKIPPED: the outbox's tests on " + kind + ", as " + kind.advice() + ".");
            assumeTrue(false, kind.advice());
        }
        server = DatabaseServer.start(kind, settings);
        return server.url();
    }

    private String url;
    private HikariDataSource pool;

    @BeforeAll
    void connect() {
        url = startDatabase();
        pool = Rig.poolOf(url, settings -> {});
    }

    @BeforeEach
    void openRig() {
        rig = new Rig(url, pool);
    }

    @AfterEach
    void closeRig() throws Exception {
        rig.close();
    }

    @AfterAll
    void stopDatabase() {
        if (pool != null) {
            pool.close();
        }
        if (server != null) {
            server.close();
        }
    }

    @Override
    public Rig rig() {
        return rig;
    }
}
