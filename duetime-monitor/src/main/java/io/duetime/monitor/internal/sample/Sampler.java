package io.duetime.monitor.internal.sample;

import io.duetime.Duetime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the cluster's state at an interval, so that neither a scrape nor a task ever waits for it. */
public final class Sampler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Sampler.class);

    private final Duetime duetime;
    private final List<SampleListener> listeners;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Threads.daemon("sampler"));
    private boolean wasComplete = true;

    public Sampler(Duetime duetime, List<SampleListener> listeners) {
        this.duetime = duetime;
        this.listeners = listeners;
    }

    public void start(Duration interval) {
        if (!listeners.isEmpty()) {
            var unused = timer.scheduleWithFixedDelay(this::sample, 0, interval.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    public synchronized void sample() {
        Sample sample = Sample.read(duetime);
        if (timer.isShutdown()) {
            return;
        }
        if (!sample.isComplete() && wasComplete) {
            LOG.warn("Metrics and alerts are incomplete until this ends: {}", sample.failure());
        }
        wasComplete = sample.isComplete();
        for (SampleListener listener : listeners) {
            try {
                listener.onSample(sample);
            } catch (RuntimeException | Error e) {
                // Also an Error, as from an application's check: the timer would silently stop sampling.
                if (!timer.isShutdown()) {
                    LOG.warn("{} missed a sample", listener.getClass().getSimpleName(), e);
                }
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
