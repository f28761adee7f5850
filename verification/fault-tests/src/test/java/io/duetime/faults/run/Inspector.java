package io.duetime.faults.run;

import static org.awaitility.Awaitility.await;

import io.duetime.Duetime;
import io.duetime.GroupStats;
import io.duetime.Page;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.StoreException;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.testsupport.RedisServer;
import io.duetime.testsupport.Reply;
import io.duetime.testsupport.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks at what is in Redis during and after a run. */
final class Inspector {
    private static final Duration PATIENCE = Duration.ofSeconds(45);
    private static final String META = ":meta";
    // Capped bookkeeping. Every other key holds tasks or schedules.
    private static final Pattern MAY_REMAIN = Pattern.compile(
            ".*:(meta|callers|history|types|laterTypes|workers|presence|shardWorkers|receipts|outboxTypes)");

    private final Topology topology;
    private final Duetime duetime;

    /** One key of a partition, and the server that has it now. */
    record Partition(String key, RedisServer master) {
        /** The key is {@code duetime:<namespace>:<type>:<partition>:...}. */
        int number() {
            String[] parts = key.split(":", -1);
            return JobType.of(parts[2]).partition(Integer.parseInt(parts[3]));
        }
    }

    Inspector(Topology topology, Duetime duetime) {
        this.topology = topology;
        this.duetime = duetime;
    }

    List<Partition> partitions() {
        return topology.masters().stream()
                .flatMap(master ->
                        master.call("KEYS", "*job:*" + META).texts().stream().map(key -> new Partition(key, master)))
                .sorted(Comparator.comparing(Partition::key))
                .toList();
    }

    List<String> keys(String pattern) {
        return topology.masters().stream()
                .flatMap(master -> master.call("KEYS", pattern).texts().stream())
                .sorted()
                .toList();
    }

    Set<Integer> partitionsOf(RedisServer master) {
        return partitions().stream()
                .filter(partition -> partition.master().equals(master))
                .map(Partition::number)
                .collect(Collectors.toSet());
    }

    Event.ServerVersion serverVersion() {
        Reply info = topology.masters().get(0).call("INFO", "server");
        return new Event.ServerVersion(info.field("valkey_version")
                .map(version -> "Valkey " + version)
                .orElseGet(() -> "Redis " + info.field("redis_version").orElseThrow()));
    }

    /** Waits until the server refuses one more write for lack of memory. */
    void awaitRefusal(RedisServer server) {
        Supplier<Optional<String>> refusals =
                () -> server.call("INFO", "errorstats").field("errorstat_OOM");
        Optional<String> before = refusals.get();
        await().atMost(PATIENCE).until(() -> !refusals.get().equals(before));
    }

    /** Waits until no task that is due now is still waiting. */
    void awaitCatchUp() {
        Instant now = Instant.now();
        awaitStats(stats -> stats.nextDueAt().map(now::isBefore).orElse(true));
    }

    /** Waits until nothing is left to run, and the groups' rates have lapsed. */
    void awaitDrained() {
        awaitStats(stats -> stats.waiting() + stats.running() == 0
                && stats.nextOccurrenceAt().isEmpty()
                && stats.groups().map(GroupStats::groups).orElse(0L) == 0);
    }

    void removeEndedSchedules(TaskType<?> type) {
        Schedules<?> schedules = duetime.queue(type).schedules();
        String cursor = null;
        do {
            Page<ScheduleInfo> page = schedules.list(cursor, 1_000);
            page.items().stream()
                    .filter(schedule -> schedule.nextAt().isEmpty())
                    .forEach(schedule -> schedules.remove(schedule.name()));
            cursor = page.next().orElse(null);
        } while (cursor != null);
    }

    List<Event.Leftover> leftovers() {
        return keys("*").stream()
                .filter(MAY_REMAIN.asMatchPredicate().negate())
                .map(key -> new Event.Leftover("key " + key))
                .toList();
    }

    private void awaitStats(Predicate<TypeStats> isReached) {
        for (JobType type : JobType.values()) {
            await().atMost(PATIENCE)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(50))
                    .ignoreException(StoreException.class)
                    .until(() -> duetime.admin().stats(type.type().name()), isReached);
        }
    }
}
