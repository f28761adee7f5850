package io.duetime.internal.worker;

import io.duetime.internal.store.Registry;
import io.duetime.internal.store.ThisProcess;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.WorkerReport;
import io.duetime.internal.support.Futures;
import io.duetime.internal.support.Ticks;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the registry that a worker lives, and keeps its declared schedules in place. */
final class Heartbeat {
    static final Duration INTERVAL = Duration.ofSeconds(5);
    static final Duration HOLDS_FOR = INTERVAL.multipliedBy(3);

    private static final int MAX_STUCK_IN_REPORT = 10;
    private static final Logger log = LoggerFactory.getLogger(Heartbeat.class);

    private final Registry registry;
    private final String worker;
    private final List<TypeRunner> runners;
    private final Declarations declarations;
    private final Loop.Alarm alarm;

    /** Read by the thread that starts the worker, since the loop must not wait for a name server. */
    private final WorkerReport.Origin origin = ThisProcess.describe();

    private final long startedAt = Ticks.now();
    private CompletableFuture<?> lastReport = CompletableFuture.completedFuture(true);
    private boolean stopped;
    private volatile boolean failing;

    Heartbeat(Shared shared, String worker, List<TypeRunner> runners, Declarations declarations) {
        this.registry = shared.store().registry();
        this.worker = worker;
        this.runners = runners;
        this.declarations = declarations;
        this.alarm = shared.loop().alarm(() -> start(() -> {}));
    }

    /** An Error may have broken off a beat before it had set the alarm for the next. */
    void repair() {
        if (!stopped) {
            alarm.noLaterThan(Ticks.after(INTERVAL));
        }
    }

    void start(Runnable afterBeat) {
        if (stopped) {
            afterBeat.run();
            return;
        }
        alarm.noLaterThan(Ticks.after(INTERVAL));
        Map<TypeStore, Registry.TypeSlots> slots = new HashMap<>();
        runners.forEach(runner -> slots.put(runner.store(), runner.slots().counts()));
        List<WorkerReport.Stuck> stuck = runners.stream()
                .flatMap(runner -> runner.slots().stuckHandlers().stream())
                .limit(MAX_STUCK_IN_REPORT)
                .flatMap(invocation -> invocation.describeStuck().stream())
                .toList();
        lastReport =
                registry.report(worker, origin, Duration.ofNanos(Ticks.now() - startedAt), slots, stuck, HOLDS_FOR);
        Futures.onDone(
                CompletableFuture.allOf(lastReport, declarations.renew()),
                done -> {
                    failing = false;
                    afterBeat.run();
                },
                failure -> {
                    if (!failing) {
                        log.warn(
                                "Worker {} cannot report itself or its declared schedules: {}",
                                worker,
                                failure.getMessage());
                    }
                    failing = true;
                    afterBeat.run();
                });
    }

    CompletableFuture<Boolean> stop() {
        stopped = true;
        alarm.clear();
        return lastReport.thenCompose(done -> registry.remove(worker)).handle((done, failure) -> failure == null);
    }
}
