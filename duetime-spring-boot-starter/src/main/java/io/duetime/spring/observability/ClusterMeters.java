package io.duetime.spring.observability;

import io.duetime.TypeStats.Total;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Meters of the whole cluster, from the latest sample. Every instance reports the same values. */
final class ClusterMeters implements SampleListener {
    private final MeterRegistry registry;
    private final String namespace;
    private final Map<String, TypeMeters> types = new HashMap<>();
    private volatile double up = Double.NaN;

    ClusterMeters(MeterRegistry registry, String namespace) {
        this.registry = registry;
        this.namespace = namespace;
        Gauge.builder("duetime.redis.up", () -> up)
                .description("1 if this instance's latest reading of all types succeeded")
                .tags(MeterTags.of(namespace))
                .register(registry);
    }

    @Override
    public void onSample(Sample latest) {
        Set<String> gone = new HashSet<>(types.keySet());
        for (TypeSample sample : latest.types()) {
            gone.remove(sample.stats().type());
            types.computeIfAbsent(sample.stats().type(), type -> new TypeMeters(sample).register())
                    .show(sample);
        }
        types.forEach((type, meters) -> meters.known = !gone.contains(type));
        up = latest.isComplete() ? 1 : 0;
    }

    /** While a type cannot be read the gauges are NaN, since an old value would look like a fact. Counters stand still. */
    private final class TypeMeters {
        private final Tags tags;
        private volatile TypeSample sample;
        private volatile boolean known = true;

        TypeMeters(TypeSample first) {
            sample = first;
            tags = MeterTags.of(namespace, first.stats().type());
        }

        void show(TypeSample latest) {
            sample = latest;
        }

        TypeMeters register() {
            gauge(
                    "tasks.waiting",
                    "Tasks that wait, the due ones included",
                    s -> s.stats().waiting());
            gauge(
                    "tasks.due",
                    "Waiting tasks whose time has come",
                    s -> s.stats().due());
            gauge("tasks.running", "Tasks under a lease", s -> s.stats().running());
            gauge("tasks.dead", "Dead tasks", s -> s.stats().dead());
            gauge("schedules", "Recurring schedules", s -> s.stats().schedules());
            gauge("paused", "1 if the type is paused", s -> s.stats().isPaused() ? 1 : 0);
            gauge(
                    "workers",
                    "Live workers that handle the type",
                    s -> s.workers().size());
            gauge("slots", "The concurrency of those workers, added up", TypeSample::slots);
            gauge("handlers.stuck", "Handlers that ignore their interrupt", TypeSample::stuck);
            age("tasks.due.age", "How long the oldest due task has waited", TypeSample::oldestDueAge);
            age("schedules.overdue.age", "How far the most overdue schedule is behind", TypeSample::overdueScheduleAge);
            counter("tasks.scheduled", "Tasks that were stored", Total.SCHEDULED);
            counter("tasks.died", "Tasks that went to the dead", Total.DIED);
            counter("tasks.discarded", "Dead tasks that retention removed", Total.DISCARDED);
            counter("leases.lost", "Leases that ran out", Total.LOST_LEASES);
            counter("occurrences.skipped", "Times of schedules that were skipped", Total.SKIPPED_OCCURRENCES);
            return this;
        }

        private void gauge(String name, String description, ToLongFunction<TypeSample> value) {
            Gauge.builder("duetime." + name, this, meters -> meters.read(value))
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }

        private void age(String name, String description, Function<TypeSample, Duration> value) {
            TimeGauge.builder(
                            "duetime." + name,
                            this,
                            TimeUnit.MILLISECONDS,
                            meters -> meters.read(s -> value.apply(s).toMillis()))
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }

        private void counter(String name, String description, Total total) {
            FunctionCounter.builder("duetime." + name, this, meters ->
                            (double) meters.sample.stats().total(total))
                    .description(description)
                    .tags(tags)
                    .register(registry);
        }

        private double read(ToLongFunction<TypeSample> value) {
            return known ? (double) value.applyAsLong(sample) : Double.NaN;
        }
    }
}
