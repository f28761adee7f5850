package io.duetime.monitor.internal.meters;

import io.duetime.monitor.internal.sample.Sample;
import io.duetime.monitor.internal.sample.SampleListener;
import io.duetime.monitor.internal.sample.TypeSample;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Meters of the whole cluster, from the latest sample. Every instance reports the same values. */
public final class ClusterMeters implements SampleListener {
    /** Each feature registers its meters of a type in a class of its own, and lists them in docs/operations.md. */
    private static final List<Consumer<TypeMeters>> FEATURES = List.of(
            TaskMeters::register,
            ScheduleMeters::register,
            GroupMeters::register,
            PriorityMeters::register,
            DeadHandlerMeters::register,
            HistoryMeters::register,
            BatchMeters::register,
            RelayMeters::register);

    private final MeterRegistry registry;
    private final String namespace;
    private final Map<String, TypeMeters> types = new HashMap<>();
    private final CalendarMeters calendars;
    private final BatchMeters batches;
    private volatile double up = Double.NaN;

    public ClusterMeters(MeterRegistry registry, String namespace) {
        this.registry = registry;
        this.namespace = namespace;
        this.calendars = new CalendarMeters(registry, namespace);
        this.batches = new BatchMeters(registry, namespace);
        Gauge.builder("duetime.redis.up", () -> up)
                .description("1 if this instance's latest reading of all types succeeded")
                .tags(MeterTags.of(namespace))
                .register(registry);
    }

    @Override
    public synchronized void onSample(Sample latest) {
        Map<String, TypeMeters> unread = new HashMap<>(types);
        for (TypeSample sample : latest.types()) {
            unread.remove(sample.stats().type());
            types.computeIfAbsent(sample.stats().type(), type -> register(sample))
                    .show(sample);
        }
        unread.values().forEach(TypeMeters::showUnknown);
        calendars.show(latest.calendars());
        batches.show(latest.batches());
        up = latest.isComplete() ? 1 : 0;
    }

    private TypeMeters register(TypeSample first) {
        TypeMeters meters = new TypeMeters(registry, namespace, first);
        FEATURES.forEach(feature -> feature.accept(meters));
        return meters;
    }
}
