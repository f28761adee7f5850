package io.duetime.faults.outbox;

import io.duetime.testsupport.DatabaseKind;
import io.duetime.testsupport.DatabaseServer;
import io.duetime.testsupport.Topology;

/**
 * One run's servers and length. Redis has the setting under which it promises to lose nothing.
 *
 * @param rounds how often each kind of fault comes
 * @param entriesBetweenFaults how many business rows commit before the next fault, and during a freeze
 * @param skipsMarkersWait whether a clock that runs ahead spares the 14 s for which Redis keeps the last markers
 */
record Plan(DatabaseKind database, Redis redis, int rounds, int entriesBetweenFaults, boolean skipsMarkersWait) {
    static final long SEED = Long.getLong("faults.seed", 1);

    enum Redis {
        SINGLE,
        SENTINEL,
        CLUSTER
    }

    static Plan brief() {
        return new Plan(DatabaseKind.POSTGRESQL, Redis.SINGLE, 1, 50, true);
    }

    static Plan full(DatabaseKind database, Redis redis) {
        return new Plan(database, redis, 2, 300, false);
    }

    /** Without a binary log, MariaDB may show a commit that a crash then takes back. */
    DatabaseServer startDatabase() {
        return database == DatabaseKind.MARIADB
                ? DatabaseServer.start(database, "--log-bin=changes", "--sync-binlog=1")
                : DatabaseServer.start(database);
    }

    Topology startRedis() {
        return switch (redis) {
            case SINGLE -> Topology.single("--appendonly", "yes", "--appendfsync", "always");
            case SENTINEL -> Topology.sentinel();
            case CLUSTER -> Topology.cluster();
        };
    }

    int confirmingReplicas() {
        return redis == Redis.SINGLE ? 0 : 1;
    }
}
