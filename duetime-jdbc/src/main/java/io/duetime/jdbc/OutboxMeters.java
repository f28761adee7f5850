package io.duetime.jdbc;

import io.duetime.DuetimeException;
import io.duetime.jdbc.internal.Recent;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/** An outbox's Micrometer meters. A gauge is NaN while the table cannot be read. Needs {@code micrometer-core}. */
public final class OutboxMeters implements MeterBinder {
    private final Outbox outbox;
    private final Recent<OutboxStats> stats;

    private OutboxMeters(Outbox outbox) {
        this.outbox = outbox;
        this.stats = new Recent<>(outbox.admin()::stats);
    }

    public static OutboxMeters of(Outbox outbox) {
        return new OutboxMeters(outbox);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Tags tags = Tags.of("duetime.namespace", outbox.namespace(), "outbox", outbox.name());
        Gauge.builder("duetime.outbox.waiting", () -> read(latest -> (double) latest.waiting()))
                .description("Committed rows that are on their way to Redis")
                .tags(tags)
                .register(registry);
        TimeGauge.builder(
                        "duetime.outbox.age",
                        () -> read(latest -> (double) latest.oldestAge().toMillis()),
                        TimeUnit.MILLISECONDS)
                .description("Time since the oldest waiting row was written")
                .tags(tags)
                .register(registry);
        Gauge.builder("duetime.outbox.set.aside", () -> read(latest -> (double) latest.setAside()))
                .description("Rows that Redis will never take as they are")
                .tags(tags)
                .register(registry);
        FunctionCounter.builder("duetime.outbox.delivered", outbox.admin(), admin -> (double) admin.deliveries())
                .description("Rows that this instance has taken to Redis")
                .tags(tags)
                .register(registry);
    }

    private double read(ToDoubleFunction<OutboxStats> figure) {
        try {
            return figure.applyAsDouble(stats.get());
        } catch (DuetimeException unreadable) {
            return Double.NaN;
        }
    }
}
