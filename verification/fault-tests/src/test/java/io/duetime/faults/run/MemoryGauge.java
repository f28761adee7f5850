package io.duetime.faults.run;

import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Reply;
import io.duetime.testsupport.Resp;
import io.duetime.testsupport.Topology;
import java.util.List;

/**
 * Measures all servers' {@code used_memory} while no client is connected. It leaves out what a server holds for its own
 * sake, which depends on when it last restarted: buffers, cached scripts and statistics.
 */
final class MemoryGauge {
    private static final List<String> BUFFERS = List.of(
            "mem_clients_normal",
            "mem_clients_slaves",
            "mem_replication_backlog",
            "mem_cluster_links",
            "mem_aof_buffer");

    /**
     * Redis keeps a buffer as large as the widest command of any script, up to 64 KB, and INFO does not list it. It frees
     * that buffer when a script's command is rewritten for replication, as this SPOP is. A server that may not write
     * this key ignores both commands.
     */
    private static final String FREE_ARGUMENT_BUFFER = "redis.pcall('SADD', 'gauge', '1') redis.pcall('SPOP', 'gauge')";

    private static final String RECENT_RUNS = "*:history";
    private static final int MOST_RECENT_TURNS = 100;
    private static final int REPLICA_LIMIT_MILLIS = 5_000;

    private final Topology topology;
    private final long before;

    /** Takes the first reading. */
    MemoryGauge(Topology topology) {
        this.topology = topology;
        before = read();
    }

    /**
     * The lists of recent runs have a cap in place of a retention, so those within it are counted apart. They are
     * deleted for that, since {@code MEMORY USAGE} misses what the allocator adds.
     */
    Event.RedisMemory readAgain() {
        topology.awaitHealthy();
        long withRecentRuns = read();
        topology.masters().forEach(this::deleteRecentRuns);
        long after = read();
        return new Event.RedisMemory(before, after, withRecentRuns - after);
    }

    private long read() {
        return topology.servers().stream().mapToLong(MemoryGauge::inUse).sum();
    }

    private static long inUse(RedisServer server) {
        server.call("EVAL", FREE_ARGUMENT_BUFFER, 0);
        server.call("SCRIPT", "FLUSH", "SYNC");
        server.call("SLOWLOG", "RESET");
        server.call("CONFIG", "RESETSTAT");
        Reply info = server.call("INFO", "memory");
        return bytes(info, "used_memory")
                - BUFFERS.stream().mapToLong(field -> bytes(info, field)).sum();
    }

    private static long bytes(Reply info, String field) {
        return info.field(field).map(Long::parseLong).orElse(0L);
    }

    private void deleteRecentRuns(RedisServer master) {
        try (Resp connection = master.connect()) {
            for (String key : connection.call("KEYS", RECENT_RUNS).texts()) {
                if (connection.call("LLEN", key).number() <= MOST_RECENT_TURNS) {
                    connection.call("DEL", key);
                }
            }
            int replicas = topology.servers().size() / topology.masters().size() - 1;
            connection.call("WAIT", replicas, REPLICA_LIMIT_MILLIS);
        }
    }
}
