package io.duetime.monitor.internal.meters;

import io.duetime.BatchInfo;
import io.duetime.monitor.internal.sample.BatchSample;
import io.duetime.monitor.internal.sample.WaitingBatches;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The meters of batches, which appear with the first one. None is tagged by a batch's id, since each night brings new
 * ones. They are NaN while the batches cannot be read.
 */
final class BatchMeters {
    /** The state of a batch that has ended, while its final step has not. */
    private static final String FINISHING = "finishing";

    private static final List<String> STATES = List.of("open", "running", "cancelling", FINISHING);

    private final MeterRegistry registry;
    private final Tags tags;
    private boolean isRegistered;
    private volatile @Nullable BatchSample latest;

    BatchMeters(MeterRegistry registry, String namespace) {
        this.registry = registry;
        this.tags = MeterTags.of(namespace);
    }

    /** Registers the meters that tell how much the batches need of one type. */
    static void register(TypeMeters type) {
        type.once(
                sample ->
                        sample.batches() != null && !sample.batches().batches().isEmpty(),
                () -> {
                    gauge(
                            type,
                            "duetime.batches.waiting",
                            "Batches with unfinished members or an unfinished final step of the type",
                            waiting -> waiting.batches().size());
                    gauge(
                            type,
                            "duetime.batches.members.unfinished",
                            "Unfinished members of the type, in all batches",
                            WaitingBatches::unfinishedMembers);
                });
    }

    void show(@Nullable BatchSample sample) {
        latest = sample;
        if (!isRegistered && sample != null && !sample.unfinished().isEmpty()) {
            registerForNamespace();
            isRegistered = true;
        }
    }

    private void registerForNamespace() {
        for (String state : STATES) {
            Gauge.builder("duetime.batches", () -> read(sample -> count(sample, state)))
                    .description("Batches that have not ended, or whose final step has not")
                    .tags(tags.and("state", state))
                    .register(registry);
        }
        TimeGauge.builder(
                        "duetime.batches.age",
                        () -> read(sample -> sample.oldestAge().toMillis()),
                        TimeUnit.MILLISECONDS)
                .description("How long ago the oldest of them was submitted")
                .tags(tags)
                .register(registry);
    }

    private double read(ToLongFunction<BatchSample> value) {
        BatchSample sample = latest;
        return sample == null ? Double.NaN : (double) value.applyAsLong(sample);
    }

    private static long count(BatchSample sample, String state) {
        return sample.unfinished().stream()
                .map(BatchMeters::stateOf)
                .filter(state::equals)
                .count();
    }

    private static String stateOf(BatchInfo batch) {
        return batch.state().hasEnded() ? FINISHING : batch.state().name().toLowerCase(Locale.ROOT);
    }

    private static void gauge(TypeMeters type, String name, String description, ToLongFunction<WaitingBatches> value) {
        type.taggedGauge(name, description, Tags.empty(), sample -> {
            WaitingBatches waiting = sample.batches();
            return waiting == null ? Double.NaN : (double) value.applyAsLong(waiting);
        });
    }
}
