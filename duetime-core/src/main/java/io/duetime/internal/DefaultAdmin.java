package io.duetime.internal;

import static io.duetime.internal.store.tasks.DeadStore.checkKey;

import io.duetime.Admin;
import io.duetime.AuditLog;
import io.duetime.Calendars;
import io.duetime.DeadTasks;
import io.duetime.Limits;
import io.duetime.Page;
import io.duetime.ReplayOutcome;
import io.duetime.RunInfo;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import io.duetime.internal.calendars.DefaultCalendars;
import io.duetime.internal.check.Checks;
import io.duetime.internal.queue.Queues;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.Store;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.audit.AuditStore;
import io.duetime.internal.store.controls.Counts;
import io.duetime.internal.store.controls.Forecast;
import io.duetime.internal.store.controls.Switches;
import io.duetime.internal.store.tasks.DeadStore;
import io.duetime.internal.store.tasks.DeadSummaries;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.store.turns.RecentRuns;
import io.duetime.internal.support.Futures;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

final class DefaultAdmin implements Admin {
    private static final int TYPES_AT_A_TIME = 50;
    private static final int MAX_PAUSE_MILLIS = 25;

    private final Store store;
    private final Queues queues;
    private final String actor;

    DefaultAdmin(Store store, Queues queues) {
        this(store, queues, "");
    }

    private DefaultAdmin(Store store, Queues queues, String actor) {
        this.actor = actor;
        this.store = store;
        this.queues = queues;
    }

    @Override
    public Instant now() {
        return Futures.await(store.registry().now());
    }

    @Override
    public List<String> types() {
        return store.registry().types();
    }

    @Override
    public List<WorkerInfo> workers() {
        return store.registry().workers();
    }

    @Override
    public List<WorkerInfo> lostWorkers() {
        return store.registry().lostWorkers();
    }

    @Override
    public List<String> unhandledTypes() {
        List<String> unhandled = new ArrayList<>(types());
        workers().forEach(worker -> unhandled.removeAll(worker.types().keySet()));
        return Futures.await(Futures.all(readCounts(unhandled))).stream()
                .filter(stats -> stats.waiting() + stats.running() > 0)
                .map(TypeStats::type)
                .toList();
    }

    @Override
    public void create(TaskType<?> type) {
        TaskType<?> resolved = queues.resolve(type);
        Futures.await(store.type(resolved).open(Needs.of(resolved)));
    }

    @Override
    public TaskQueue<byte[]> queue(String type) {
        // Configuration may set another partition count than the stored one, so it is used only to create the type.
        TaskQueue<byte[]> queue = queues.openAsStored(stored(type));
        return actor.isEmpty() ? queue : queue.actingAs(actor);
    }

    @Override
    public Admin actingAs(String name) {
        return new DefaultAdmin(store, queues, Checks.name("actor", name));
    }

    @Override
    public TypeStats stats(String type) {
        return Futures.await(Counts.read(stored(type)));
    }

    @Override
    public List<TypeStats> statsOfEach(List<String> types, BiConsumer<String, RuntimeException> onFailure) {
        Checks.notNull("onFailure", onFailure);
        List<CompletableFuture<TypeStats>> reads = readCounts(Checks.notNull("types", types));
        List<TypeStats> all = new ArrayList<>();
        for (int i = 0; i < reads.size(); i++) {
            try {
                all.add(Futures.await(reads.get(i)));
            } catch (RuntimeException e) {
                onFailure.accept(types.get(i), e);
            }
        }
        return all;
    }

    @Override
    public List<Long> forecast(String type, Duration step, int steps) {
        return Futures.await(Forecast.TASKS.read(stored(type), step, steps));
    }

    @Override
    public List<Long> forecastSchedules(String type, Duration step, int steps) {
        return Futures.await(Forecast.SCHEDULES.read(stored(type), step, steps));
    }

    @Override
    public Page<TaskInfo> list(String type, TaskState state, @Nullable String cursor, int limit) {
        return Futures.await(
                new TaskStore(stored(type), Needs.NONE).list(Checks.notNull("state", state), cursor, limit));
    }

    @Override
    public List<RunInfo> recentRuns(String type) {
        return Futures.await(RecentRuns.read(stored(type)));
    }

    @Override
    public void pause(String type) {
        Futures.await(new Switches(stored(type)).pause());
    }

    @Override
    public void resume(String type) {
        Futures.await(new Switches(stored(type)).resume());
    }

    @Override
    public void overrideLimits(String type, Limits limits) {
        Futures.await(new Switches(stored(type)).overrideLimits(Checks.notNull("limits", limits)));
    }

    @Override
    public void resetLimits(String type) {
        Futures.await(new Switches(stored(type)).resetLimits());
    }

    @Override
    public DeadTasks deadTasks(String type) {
        return new DeadSummaries(stored(type));
    }

    @Override
    public AuditLog auditLog() {
        return new AuditStore(store.redis());
    }

    @Override
    public Optional<TaskInfo> findDead(String type, String deadKey) {
        return Futures.await(dead(type).find(checkKey(deadKey)));
    }

    @Override
    public ReplayOutcome replayDead(String type, String deadKey) {
        return Futures.await(dead(type).replay(checkKey(deadKey)));
    }

    @Override
    public long replayAllDead(String type) {
        return dead(type).replayAll();
    }

    @Override
    public boolean deleteDead(String type, String deadKey) {
        return Futures.await(dead(type).delete(checkKey(deadKey)));
    }

    @Override
    public long deleteAllDead(String type) {
        return dead(type).deleteAll();
    }

    @Override
    public Calendars calendars() {
        return new DefaultCalendars(store);
    }

    @Override
    public void upgrade(String type) {
        Futures.await(stored(type).upgrade());
    }

    /** Starts a few reads at a time, to leave connections for other calls. One that hangs delays the next briefly. */
    private List<CompletableFuture<TypeStats>> readCounts(List<String> types) {
        List<CompletableFuture<TypeStats>> reads = new ArrayList<>();
        for (String type : types) {
            if (!reads.isEmpty() && reads.size() % TYPES_AT_A_TIME == 0) {
                Futures.all(List.copyOf(reads.subList(reads.size() - TYPES_AT_A_TIME, reads.size())))
                        .handle((stats, failure) -> true)
                        .completeOnTimeout(false, MAX_PAUSE_MILLIS, TimeUnit.MILLISECONDS)
                        .join();
            }
            reads.add(Futures.attempt(() -> Counts.read(stored(type))));
        }
        return reads;
    }

    private TaskType<byte[]> resolve(String type) {
        return queues.resolve(TaskType.of(type, byte[].class));
    }

    private TypeStore stored(String type) {
        return store.typeAsStored(resolve(type));
    }

    private DeadStore dead(String type) {
        return new DeadStore(stored(type), Needs.NONE.by(actor));
    }
}
