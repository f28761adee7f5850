package io.duetime.faults.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.testsupport.ChildJvm;
import io.duetime.testsupport.DatabaseServer;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Topology;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Lets nodes write while they, the database and Redis are killed. Each kind of fault comes once in a round. */
final class FaultRun implements AutoCloseable {
    private static final int NODES = 3;

    enum Fault {
        KILL_NODE,
        FREEZE_NODE,
        KILL_DATABASE,
        KILL_REDIS
    }

    private final Plan plan;
    private final DatabaseServer database;
    private final Topology redis;
    private final Observer observer;
    private final Random random = new Random(Plan.SEED);
    private final List<ChildJvm> nodes = new ArrayList<>();
    private int launched;

    private FaultRun(Plan plan, DatabaseServer database, Topology redis, Observer observer) {
        this.plan = plan;
        this.database = database;
        this.redis = redis;
        this.observer = observer;
    }

    static Evidence of(Plan plan) throws SQLException {
        try (DatabaseServer database = plan.startDatabase();
                Topology redis = plan.startRedis();
                Connections connections =
                        Connections.open(database.url(), redis.endpoint(), plan.confirmingReplicas());
                Observer observer = new Observer(connections, redis);
                FaultRun run = new FaultRun(plan, database, redis, observer)) {
            try (Connection connection = connections.pool().getConnection()) {
                Ledger.create(connection);
            }
            for (int round = 0; round < plan.rounds(); round++) {
                run.round();
            }
            run.endWithAFrozenSweeper();
            return observer.evidence();
        }
    }

    @Override
    public void close() {
        nodes.forEach(ChildJvm::close);
    }

    private void round() {
        int running = nodes.size();
        while (nodes.size() < NODES) {
            nodes.add(NodeMain.launch(
                    "node" + launched++,
                    random.nextLong(),
                    database.url(),
                    redis.endpoint(),
                    plan.confirmingReplicas()));
        }
        nodes.subList(running, NODES).forEach(node -> node.awaitLine(NodeMain.READY));
        List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
        Collections.shuffle(faults, random);
        for (Fault fault : faults) {
            letNodesWrite();
            System.out.println(Instant.now() + " " + fault);
            strike(fault);
        }
    }

    private void strike(Fault fault) {
        ChildJvm node = nodes.get(random.nextInt(nodes.size()));
        switch (fault) {
            case KILL_NODE -> {
                nodes.remove(node);
                node.kill();
            }
            case FREEZE_NODE -> {
                node.freeze();
                letNodesWrite();
                node.thaw();
            }
            case KILL_DATABASE -> database.restart();
            case KILL_REDIS -> {
                redis.awaitHealthy();
                List<RedisServer> masters = redis.masters();
                RedisServer master = masters.get(random.nextInt(masters.size()));
                redis.killMaster(master);
                // Transactions commit without it.
                letNodesWrite();
                redis.restart(master);
            }
        }
    }

    /** Freezes a node that has read rows, until the other has delivered them and Redis has dropped their markers. */
    private void endWithAFrozenSweeper() {
        observer.awaitCatchUp();
        ChildJvm frozen = nodes.get(0);
        ChildJvm other = nodes.get(1);
        frozen.send(NodeMain.HOLD);
        frozen.awaitLine(NodeMain.HOLDS);
        stopWriting(frozen);
        frozen.freeze();
        letNodesWrite();
        stopWriting(other);
        settle();
        frozen.thaw();
        frozen.send(NodeMain.RELEASE);
        for (ChildJvm node : nodes) {
            node.send(NodeMain.EXIT);
            assertThat(node.awaitExit()).isZero();
        }
        settle();
    }

    private void settle() {
        observer.awaitEmptyTable();
        observer.awaitAllRuns();
        if (plan.skipsMarkersWait()) {
            observer.hastenMarkersAway();
        } else {
            observer.awaitNoMarkers();
        }
    }

    private void letNodesWrite() {
        observer.awaitMoreEntries(plan.entriesBetweenFaults());
    }

    private static void stopWriting(ChildJvm node) {
        node.send(NodeMain.STOP_WRITING);
        node.awaitLine(NodeMain.HAS_STOPPED_WRITING);
    }
}
