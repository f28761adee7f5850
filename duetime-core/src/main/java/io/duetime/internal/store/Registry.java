package io.duetime.internal.store;

import io.duetime.WorkerInfo;
import io.duetime.internal.store.records.Layout;
import io.duetime.internal.store.transport.Keys;
import io.duetime.internal.store.transport.Redis;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.store.transport.Script;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Json;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists a namespace's types and workers. No task depends on it. It ignores the test clock. */
public final class Registry {
    private static final Script READ_TIME = Script.harmless("common/read-time");
    private static final Script READ_TYPES = Script.harmless("registry/read-types");
    private static final Script READ_WORKERS = Script.harmless("registry/read-workers");
    private static final Script LIST_LOST_WORKERS = Script.harmless("registry/list-lost-workers");
    private static final Script REGISTER = Script.harmless("registry/register");
    private static final int MAX_TYPES_PER_CALL = 1000;
    private static final int MAX_TYPES_IN_REPORT = 10_000;

    /** A worker's slots for one type. */
    public record TypeSlots(int concurrency, int running, int stuck) implements WorkerInfo.Slots {}

    private final Redis redis;
    private final Keys keys;

    Registry(Redis redis) {
        this.redis = redis;
        this.keys = Keys.ofRegistry(redis.settings().namespace());
    }

    public CompletableFuture<Instant> now() {
        return redis.call(redis.request(READ_TIME, List.of()), keys, Layout.NONE)
                .thenApply(reply -> Micros.instant(reply.number(0)));
    }

    public List<String> types() {
        Set<String> names = new TreeSet<>();
        for (int format = 1; format <= Layout.LATEST_FORMAT; format++) {
            String cursor = "0";
            do {
                Reply reply = Futures.await(call(READ_TYPES, List.of(Bytes.of(format), Bytes.of(cursor))));
                cursor = reply.text(0);
                Reply some = reply.nested(1);
                IntStream.range(0, some.size()).mapToObj(some::text).forEach(names::add);
            } while (!cursor.equals("0"));
        }
        return List.copyOf(names);
    }

    public List<WorkerInfo> workers() {
        return read(List.of()).sorted(Comparator.comparing(WorkerInfo::id)).toList();
    }

    public List<WorkerInfo> lostWorkers() {
        Reply ids = Futures.await(call(LIST_LOST_WORKERS, List.of()));
        return ids.isEmpty()
                ? List.of()
                : read(IntStream.range(0, ids.size()).mapToObj(ids::bytes).toList())
                        .sorted(Comparator.comparing(WorkerInfo::seenAt).reversed())
                        .toList();
    }

    /** Reads the reports of these workers, or of the live ones if none is named. */
    private Stream<WorkerInfo> read(List<byte[]> ids) {
        List<WorkerInfo> workers = new ArrayList<>();
        List<byte[]> unread = ids;
        do {
            List<Reply> some = Futures.await(call(READ_WORKERS, unread)).nestedFrom(0);
            unread = new ArrayList<>();
            for (Reply worker : some) {
                if (worker.size() == 1) {
                    unread.add(worker.bytes(0));
                } else {
                    WorkerReport.decode(worker.text(0), worker.bytes(1)).ifPresent(workers::add);
                }
            }
        } while (!unread.isEmpty());
        return workers.stream();
    }

    public CompletableFuture<?> report(
            String worker,
            WorkerReport.Origin origin,
            Duration age,
            Map<TypeStore, TypeSlots> types,
            List<WorkerReport.Stuck> stuck,
            Duration holdsFor) {
        TreeMap<String, TypeSlots> slots = new TreeMap<>();
        Map<String, Integer> formats = new HashMap<>();
        types.forEach((type, own) -> {
            slots.put(type.name(), own);
            // Until its format is known, we cannot tell which set of names the type belongs in.
            if (type.format() > 0) {
                formats.put(type.name(), type.format());
            }
        });
        while (slots.size() > MAX_TYPES_IN_REPORT) {
            slots.pollLastEntry();
        }
        byte[] report = Json.encode(new WorkerReport(Micros.of(age), slots, origin, stuck));
        return register(worker, report, holdsFor, formats);
    }

    public CompletableFuture<?> remove(String worker) {
        return register(worker, Bytes.EMPTY, Duration.ZERO, Map.of());
    }

    CompletableFuture<?> addType(String type, int format) {
        return register("", Bytes.EMPTY, Duration.ZERO, Map.of(type, format));
    }

    /** The first call carries the report, and further calls the types that did not fit. */
    private CompletableFuture<?> register(
            String worker, byte[] report, Duration holdsFor, Map<String, Integer> formats) {
        List<byte[]> arguments = new ArrayList<>(List.of(Bytes.of(worker), report, Bytes.of(Micros.of(holdsFor))));
        Map<String, Integer> rest = new HashMap<>();
        formats.forEach((type, format) -> {
            if (arguments.size() <= 2 * MAX_TYPES_PER_CALL + 1) {
                Collections.addAll(arguments, Bytes.of(type), Bytes.of(format));
            } else {
                rest.put(type, format);
            }
        });
        CompletableFuture<?> first = call(REGISTER, arguments);
        return rest.isEmpty() ? first : CompletableFuture.allOf(first, register("", Bytes.EMPTY, Duration.ZERO, rest));
    }

    private CompletableFuture<Reply> call(Script script, List<byte[]> arguments) {
        return redis.call(redis.request(script, arguments).onRedisClock(), keys, Layout.NONE);
    }
}
