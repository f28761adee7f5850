package io.duetime.internal.store;

import io.duetime.WorkerInfo;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Json;
import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** A namespace's types and live workers. No task depends on it. Presence goes by Redis's real clock, even in tests. */
public final class Registry {
    private static final int REPORT_AT = 1 + Double.BYTES;

    /** A worker's slots for one type. */
    public record TypeSlots(int concurrency, int running, int stuck) implements WorkerInfo.Slots {}

    /** Has its age in place of its start, since a client's clock may be wrong. */
    record WorkerReport(long ageMicros, Map<String, TypeSlots> types) {}

    private record LiveWorker(String id, Instant startedAt, Instant seenAt, Map<String, Slots> types)
            implements WorkerInfo {}

    private final Redis redis;
    private final Keys keys;

    Registry(Redis redis) {
        this.redis = redis;
        this.keys = Keys.ofRegistry(redis.settings().namespace());
    }

    public CompletableFuture<Instant> now() {
        return redis.call(Script.READ_TIME, keys, redis.envelop(Bytes.EMPTY, Bytes.EMPTY, List.of()))
                .thenApply(reply -> Micros.instant(reply.number(0)));
    }

    public List<String> types() {
        Set<String> names = new TreeSet<>();
        String cursor = "0";
        do {
            Reply reply = Futures.await(call(Script.READ_TYPES, List.of(Bytes.of(cursor))));
            cursor = reply.text(0);
            Reply some = reply.nested(1);
            IntStream.range(0, some.size()).mapToObj(some::text).forEach(names::add);
        } while (!cursor.equals("0"));
        return List.copyOf(names);
    }

    public List<WorkerInfo> workers() {
        return Futures.await(call(Script.READ_WORKERS, List.of())).nestedFrom(0).stream()
                .flatMap(worker -> decode(worker.text(0), worker.bytes(1)).stream())
                .sorted(Comparator.comparing(WorkerInfo::id))
                .toList();
    }

    public CompletableFuture<?> report(String worker, Duration age, Map<String, TypeSlots> types, Duration holdsFor) {
        byte[] report = Json.encode(new WorkerReport(Micros.of(age), types));
        return register(worker, report, holdsFor, types.keySet());
    }

    public CompletableFuture<?> remove(String worker) {
        return register(worker, Bytes.EMPTY, Duration.ZERO, Set.of());
    }

    CompletableFuture<?> addType(String type) {
        return register("", Bytes.EMPTY, Duration.ZERO, Set.of(type));
    }

    private CompletableFuture<Reply> register(String worker, byte[] report, Duration holdsFor, Set<String> types) {
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(worker), report, Bytes.of(Micros.of(holdsFor))));
        types.forEach(type -> arguments.add(Bytes.of(type)));
        return call(Script.REGISTER, arguments);
    }

    private CompletableFuture<Reply> call(Script script, List<byte[]> arguments) {
        return redis.call(script, keys, redis.envelop(Bytes.EMPTY, Micros.NONE, Bytes.EMPTY, arguments));
    }

    private static Optional<WorkerInfo> decode(String id, byte[] record) {
        if (record.length < REPORT_AT || record[0] != 1) {
            return Optional.empty();
        }
        long seenAt = (long) ByteBuffer.wrap(record).getDouble(1);
        return Json.decode(Arrays.copyOfRange(record, REPORT_AT, record.length), WorkerReport.class)
                .map(report -> new LiveWorker(
                        id,
                        Micros.instant(seenAt - report.ageMicros()),
                        Micros.instant(seenAt),
                        Collections.unmodifiableMap(new TreeMap<>(report.types()))));
    }
}
