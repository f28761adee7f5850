package io.duetime.faults.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.HandlerOptions;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.Worker;
import io.duetime.jdbc.Outbox;
import io.duetime.testsupport.TestClock;
import io.duetime.testsupport.Topology;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Runs the tasks in the test's own JVM, which no fault hits, and reads what the servers hold. */
final class Observer implements AutoCloseable {
    private static final List<TaskType<String>> TYPES_THAT_RUN = List.of(Entry.PLAIN_TYPE, Entry.ORDERED_TYPE);

    private final Connections connections;
    private final Topology redis;
    private final Duetime duetime;
    private final Collection<String> runs = new ConcurrentLinkedQueue<>();

    Observer(Connections connections, Topology redis) {
        this.connections = connections;
        this.redis = redis;
        this.duetime = connections.duetime().build();
        Worker.Builder worker = duetime.worker();
        HandlerOptions options = HandlerOptions.defaults().lease(Duration.ofSeconds(2));
        TYPES_THAT_RUN.forEach(type -> worker.handle(type, options, (token, context) -> runs.add(token)));
        worker.start();
    }

    /** Gives up without a failure, so that the checker can say what is missing. */
    private static void allowTimeFor(Callable<Boolean> isDone) {
        Instant limit = Instant.now().plusSeconds(60);
        patiently().until(() -> Instant.now().isAfter(limit) || isDone.call());
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .ignoreExceptions();
    }

    void awaitMoreEntries(int count) {
        long before = patiently().until(this::entries, any -> true);
        patiently().until(() -> entries() >= before + count);
    }

    /** Waits until Redis has taken all rows that have committed so far. */
    void awaitCatchUp() {
        long now = System.currentTimeMillis() * 1000;
        patiently()
                .until(() ->
                        Ledger.count(connections.pool(), "duetime_outbox WHERE id > 0 AND called_at < " + now) == 0);
    }

    void awaitEmptyTable() {
        allowTimeFor(() -> rowsLeft() == 0);
    }

    /** Starts a node, as an application's next start would: only it visits the partitions that killed nodes knew. */
    void awaitNoMarkers() {
        try (Outbox unused = Outbox.builder(duetime, connections.pool()).start()) {
            allowTimeFor(() -> markersLeft() == 0);
        }
    }

    /** Has a node tidy whose clock runs ahead. Call once the table is empty, since that node would relay too. */
    void hastenMarkersAway() {
        TestClock clock = new TestClock(Instant.now());
        try (Duetime ahead = connections.duetime().testClock(clock).manualRuns().build();
                Outbox unused = Outbox.builder(ahead, connections.pool()).start()) {
            allowTimeFor(() -> {
                ahead.runDue(Duration.ofSeconds(30));
                clock.advance(Duration.ofMinutes(1));
                return markersLeft() == 0;
            });
        }
    }

    void awaitAllRuns() {
        allowTimeFor(() -> TYPES_THAT_RUN.stream()
                .map(this::stats)
                .allMatch(stats -> stats.waiting() + stats.due() + stats.running() == 0));
    }

    /** Delivers the rows that the nodes have left. */
    void emptyTheTable() {
        try (Outbox unused = Outbox.builder(duetime, connections.pool()).start()) {
            awaitEmptyTable();
        }
    }

    void cancelKeyed(Collection<String> ids) {
        ids.forEach(duetime.queue(Entry.KEYED_TYPE)::cancel);
    }

    Evidence evidence() throws SQLException {
        List<Entry> committed = Ledger.read(connections.pool());
        long stored = Stream.of(Entry.PLAIN_TYPE, Entry.ORDERED_TYPE, Entry.KEYED_TYPE)
                .mapToLong(type -> stats(type).total(TypeStats.Total.SCHEDULED))
                .sum();
        return new Evidence(committed, List.copyOf(runs), keyedTasks(committed), stored, rowsLeft(), markersLeft());
    }

    @Override
    public void close() {
        duetime.close();
    }

    /** Also looks past a series' last id, where only changes that were rolled back have been. */
    private Map<String, Evidence.Waiting> keyedTasks(List<Entry> committed) {
        Map<String, Evidence.Waiting> found = new HashMap<>();
        for (String series : Ledger.ID_SERIES) {
            long steps = committed.stream()
                    .filter(entry -> entry.subject().equals(series))
                    .count();
            for (int step = 0; step <= steps + Entry.CHANGES_PER_ID; step += Entry.CHANGES_PER_ID) {
                duetime.queue(Entry.KEYED_TYPE)
                        .find(Entry.idAt(series, step))
                        .ifPresent(task -> found.put(
                                task.id(),
                                new Evidence.Waiting(
                                        new String(task.payload(), UTF_8).replace("\"", ""), task.dueAt())));
            }
        }
        return found;
    }

    private TypeStats stats(TaskType<?> type) {
        return duetime.admin().stats(type.name());
    }

    private long entries() throws SQLException {
        return Ledger.count(connections.pool(), "entries");
    }

    private long rowsLeft() throws SQLException {
        return Ledger.count(connections.pool(), "duetime_outbox WHERE id > 0");
    }

    private long markersLeft() {
        return redis.masters().stream()
                .flatMap(master -> master.call("KEYS", "*:outboxMarkers").texts().stream()
                        .map(key -> master.call("ZCARD", key).number()))
                .mapToLong(Long::longValue)
                .sum();
    }
}
