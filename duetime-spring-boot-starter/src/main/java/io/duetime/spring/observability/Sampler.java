package io.duetime.spring.observability;

import io.duetime.Admin;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Reads the cluster's state at an interval, so that neither a scrape nor a task ever waits for it. */
final class Sampler implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

    private final Admin admin;
    private final Duration interval;
    private final List<SampleListener> listeners;
    private volatile @Nullable ScheduledExecutorService timer;
    private boolean wasComplete = true;

    Sampler(Admin admin, Duration interval, List<SampleListener> listeners) {
        this.admin = admin;
        this.interval = interval;
        this.listeners = listeners;
    }

    @Override
    public void start() {
        if (!listeners.isEmpty()) {
            ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(Threads.daemons("sampler"));
            timer = started;
            var unused = started.scheduleWithFixedDelay(this::sample, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void stop() {
        ScheduledExecutorService running = timer;
        timer = null;
        if (running != null) {
            running.shutdownNow();
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    synchronized void sample() {
        Sample sample = Sample.read(admin);
        if (!sample.isComplete() && wasComplete && isRunning()) {
            LOG.warn("Metrics and alerts are incomplete until this ends: {}", sample.failure());
        }
        wasComplete = sample.isComplete();
        for (SampleListener listener : listeners) {
            try {
                listener.onSample(sample);
            } catch (RuntimeException e) {
                if (isRunning()) {
                    LOG.warn("{} missed a sample", listener.getClass().getSimpleName(), e);
                }
            }
        }
    }
}
