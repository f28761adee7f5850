package io.duetime.internal.store;

import io.duetime.TaskType;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.redisson.api.RedissonClient;

/** One namespace on one Redis. */
public final class Store {
    private final Redis redis;
    private final Registry registry;
    private final WakeUps wakeUps;
    private final ServerCheck serverCheck;
    private final Executor callbacks = newPool();
    private final Map<TypeSettings, TypeStore> types = new ConcurrentHashMap<>();
    private final Map<String, Integer> partitionsAskedFor = new ConcurrentHashMap<>();

    public Store(RedissonClient client, StoreSettings settings) {
        redis = new Redis(client, settings, newPool());
        registry = new Registry(redis);
        wakeUps = new WakeUps(redis);
        serverCheck = new ServerCheck(redis);
    }

    public StoreSettings settings() {
        return redis.settings();
    }

    public Registry registry() {
        return registry;
    }

    public WakeUps wakeUps() {
        return wakeUps;
    }

    /** Returns threads for work that does not belong on Redisson's. */
    public Executor background() {
        return redis.background();
    }

    /** Returns threads for the application's callbacks, which may block and must then hold up nothing of ours. */
    public Executor callbacks() {
        return callbacks;
    }

    /** Returns about the store's time, with no call. Good only for checking input against its limit. */
    public Instant roughTime() {
        Clock testClock = settings().testClock();
        return testClock == null ? Instant.now() : testClock.instant();
    }

    public TypeStore type(TaskType<?> type) {
        type.partitions().ifPresent(count -> partitionsAskedFor.putIfAbsent(type.name(), count));
        return types.computeIfAbsent(TypeSettings.of(type), settings -> new TypeStore(this, settings));
    }

    /** Returns the type as it is stored. Its partition count here matters only if it has to be created. */
    public TypeStore typeAsStored(TaskType<?> type) {
        type.partitions().ifPresent(count -> partitionsAskedFor.putIfAbsent(type.name(), count));
        return type(TaskType.of(type.name(), byte[].class));
    }

    public void close() {
        if (!redis.isClosed()) {
            types.values().forEach(type -> type.backlog().awaitEmpty());
            redis.close();
            wakeUps.close();
        }
    }

    Redis redis() {
        return redis;
    }

    ServerCheck serverCheck() {
        return serverCheck;
    }

    int partitionsOfNewType(String name) {
        return partitionsAskedFor.getOrDefault(name, 1);
    }

    /** This kind of pool adds a thread when one waits for another future, and ends its threads when idle. */
    private static Executor newPool() {
        int threads = Math.max(2, Runtime.getRuntime().availableProcessors());
        return new ForkJoinPool(threads, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);
    }
}
