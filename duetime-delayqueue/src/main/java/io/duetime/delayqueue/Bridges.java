package io.duetime.delayqueue;

import io.duetime.delayqueue.internal.Bridge;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/** Runs a bridge per listener's queue for as long as the application context runs. */
final class Bridges implements SmartLifecycle {
    private final @Nullable Function<String, Bridge> starter;
    private final Set<String> queues = new LinkedHashSet<>();
    private final Map<String, Bridge> bridges = new HashMap<>();
    private boolean running;

    /** @param starter null if the bridge is off */
    Bridges(@Nullable Function<String, Bridge> starter) {
        this.starter = starter;
    }

    synchronized void add(Collection<String> more) {
        queues.addAll(more);
        if (running) {
            start();
        }
    }

    @Override
    public synchronized void start() {
        running = true;
        for (String queue : queues) {
            if (starter != null) {
                bridges.computeIfAbsent(queue, starter);
            }
        }
    }

    @Override
    public synchronized void stop() {
        running = false;
        bridges.values().forEach(Bridge::requestStop);
        bridges.values().forEach(Bridge::close);
        bridges.clear();
    }

    @Override
    public synchronized boolean isRunning() {
        return running;
    }
}
