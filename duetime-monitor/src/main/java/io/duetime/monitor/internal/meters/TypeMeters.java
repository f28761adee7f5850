package io.duetime.monitor.internal.meters;

import io.duetime.TypeStats;
import io.duetime.monitor.internal.sample.TypeSample;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * The meters of one type. While the type cannot be read its gauges are NaN, since an old value would look like a fact,
 * and its counters stand still.
 */
final class TypeMeters {
    private final MeterRegistry registry;
    private final Tags tags;
    private final List<Deferred> deferred = new ArrayList<>();
    private volatile TypeSample sample;
    private volatile boolean known = true;

    TypeMeters(MeterRegistry registry, String namespace, TypeSample first) {
        this.registry = registry;
        sample = first;
        tags = MeterTags.of(namespace, first.stats().type());
    }

    void show(TypeSample latest) {
        sample = latest;
        known = true;
        deferred.removeIf(meters -> meters.registerIfNeeded(latest));
    }

    void showUnknown() {
        known = false;
    }

    /** Registers meters with the first sample that needs them, so that a type without their feature has none. */
    void once(Predicate<TypeSample> isNeeded, Runnable register) {
        deferred.add(new Deferred(isNeeded, register));
    }

    void gauge(String name, String description, ToLongFunction<TypeSample> value) {
        taggedGauge(name, description, Tags.empty(), s -> (double) value.applyAsLong(s));
    }

    void taggedGauge(String name, String description, Tags further, ToDoubleFunction<TypeSample> value) {
        Gauge.builder(name, this, meters -> meters.read(value))
                .description(description)
                .tags(tags.and(further))
                .register(registry);
    }

    void age(String name, String description, Function<TypeSample, Duration> value) {
        TimeGauge.builder(
                        name,
                        this,
                        TimeUnit.MILLISECONDS,
                        meters -> meters.read(s -> (double) value.apply(s).toMillis()))
                .description(description)
                .tags(tags)
                .register(registry);
    }

    void counter(String name, String description, ToLongFunction<TypeStats> total) {
        FunctionCounter.builder(name, this, meters -> (double) total.applyAsLong(meters.sample.stats()))
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private double read(ToDoubleFunction<TypeSample> value) {
        return known ? value.applyAsDouble(sample) : Double.NaN;
    }

    private record Deferred(Predicate<TypeSample> isNeeded, Runnable register) {
        boolean registerIfNeeded(TypeSample sample) {
            boolean needed = isNeeded.test(sample);
            if (needed) {
                register.run();
            }
            return needed;
        }
    }
}
