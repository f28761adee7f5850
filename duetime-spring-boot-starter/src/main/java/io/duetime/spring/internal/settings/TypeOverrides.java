package io.duetime.spring.internal.settings;

import static io.duetime.spring.internal.setup.SetupException.checked;
import static java.util.Objects.requireNonNullElse;

import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.PayloadCodec;
import io.duetime.RetryPolicy;
import io.duetime.TaskType;
import io.duetime.spring.internal.setup.SetupException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lays the properties under one prefix over the values from code. duetime-server reads its file with this too. */
public record TypeOverrides(String prefix, TypeProperties properties, TypeProperties defaults) {
    static final Duration FIRST_RETRY_DELAY = Duration.ofSeconds(1);
    static final Duration MAX_RETRY_DELAY = Duration.ofHours(1);
    static final Duration RATE_PERIOD = Duration.ofSeconds(1);

    public <P> TaskType<P> over(TaskType<P> base, PayloadCodec json) {
        TaskType<P> type = set(base, "codec", properties.codec(), (it, codec) -> it.codec(codecOf(codec, it, json)));
        type = set(type, "partitions", properties.partitions(), TaskType::partitions);
        type = set(type, "keep-completed", properties.keepCompleted(), TaskType::keepCompleted);
        type = set(type, "keep-dead", properties.keepDead(), TaskType::keepDead);
        type = set(type, "keep-history", properties.keepHistory(), TaskType::keepHistory);
        type = set(type, "max-history-events", properties.maxHistoryEvents(), TaskType::maxHistoryEvents);
        type = withMaxHistoryBytes(type);
        type = turnOn(type, "fair-groups", properties.fairGroups(), TaskType::fairGroups);
        type = turnOn(type, "ordered-groups", properties.orderedGroups(), TaskType::orderedGroups);
        return set(type, "max-dead", properties.maxDead(), TaskType::maxDead);
    }

    /** Apart from the rest, since it needs the groups of the real type, which may come from code. */
    public <P> TaskType<P> withPauseOnDeath(TaskType<P> type) {
        // The admin API sees each type as bytes, without what code has declared.
        return type.groups().isEmpty() && type.payloadType() == byte[].class
                ? type
                : turnOn(type, "pause-group-on-death", properties.pauseGroupOnDeath(), TaskType::pauseGroupOnDeath);
    }

    /** Sets only what the type leaves open. */
    public <P> TaskType<P> under(TaskType<P> base, PayloadCodec json) {
        TaskType<P> type = base;
        if (type.codec().isEmpty()) {
            type = set(type, "codec", properties.codec(), (it, codec) -> it.codec(codecOf(codec, it, json)));
        }
        if (type.partitions().isEmpty()) {
            type = set(type, "partitions", properties.partitions(), TaskType::partitions);
        }
        if (type.keepCompleted().isEmpty()) {
            type = set(type, "keep-completed", properties.keepCompleted(), TaskType::keepCompleted);
        }
        if (type.keepDead().isEmpty()) {
            type = set(type, "keep-dead", properties.keepDead(), TaskType::keepDead);
        }
        if (type.keepHistory().isEmpty()) {
            type = set(type, "keep-history", properties.keepHistory(), TaskType::keepHistory);
        }
        if (type.maxHistoryEvents().isEmpty()) {
            type = set(type, "max-history-events", properties.maxHistoryEvents(), TaskType::maxHistoryEvents);
        }
        if (type.maxHistoryBytes().isEmpty()) {
            type = withMaxHistoryBytes(type);
        }
        return type.maxDead().isEmpty() ? set(type, "max-dead", properties.maxDead(), TaskType::maxDead) : type;
    }

    public HandlerOptions over(HandlerOptions base) {
        HandlerOptions options = set(base, "concurrency", properties.concurrency(), HandlerOptions::concurrency);
        options = set(options, "timeout", properties.timeout(), HandlerOptions::timeout);
        options = set(options, "stuck-grace", properties.stuckGrace(), HandlerOptions::stuckGrace);
        options = set(options, "lease", properties.lease(), HandlerOptions::lease);
        options = set(options, "max-lost-workers", properties.maxLostWorkers(), HandlerOptions::maxLostWorkers);
        options = set(options, "bulk-linger", properties.bulkLinger(), HandlerOptions::bulkLinger);
        options = set(
                options,
                "bulk-bytes",
                properties.bulkBytes(),
                (it, size) -> it.bulkBytes((int) Math.max(0, Math.min(size.toBytes(), Integer.MAX_VALUE))));
        return options.retry(over(base.retry()))
                .limits(over(base.limits(), "limits", properties.limits()))
                .groupLimits(over(base.groupLimits(), "group-limits", properties.groupLimits()));
    }

    private <P> TaskType<P> withMaxHistoryBytes(TaskType<P> type) {
        return set(
                type,
                "max-history-bytes",
                properties.maxHistoryBytes(),
                (it, size) -> it.maxHistoryBytes(size.toBytes()));
    }

    private RetryPolicy over(RetryPolicy base) {
        TypeProperties.Retry retry = properties.retry();
        boolean exponential = retry.maxAttempts() != null || retry.firstDelay() != null || retry.maxDelay() != null;
        List<Duration> delays = retry.delays();
        if (delays != null) {
            if (exponential) {
                throw new SetupException(
                        prefix + "retry.delays cannot be combined with max-attempts, first-delay or max-delay");
            }
            return checked(prefix + "retry.delays", () -> RetryPolicy.delays(delays.toArray(Duration[]::new)));
        }
        if (!exponential) {
            return base;
        }
        int attempts = requireNonNullElse(retry.maxAttempts(), base.maxAttempts());
        Duration first = requireNonNullElse(
                retry.firstDelay(), requireNonNullElse(defaults.retry().firstDelay(), FIRST_RETRY_DELAY));
        Duration inheritedCap = requireNonNullElse(defaults.retry().maxDelay(), MAX_RETRY_DELAY);
        Duration cap = requireNonNullElse(retry.maxDelay(), Collections.max(List.of(first, inheritedCap)));
        // One value more at each step, so that a refusal names the property at fault.
        checked(
                prefix + "retry.max-attempts",
                () -> RetryPolicy.exponential(attempts, FIRST_RETRY_DELAY, MAX_RETRY_DELAY));
        checked(prefix + "retry.first-delay", () -> RetryPolicy.exponential(attempts, first, first));
        return checked(prefix + "retry.max-delay", () -> RetryPolicy.exponential(attempts, first, cap));
    }

    private Limits over(Limits base, String name, TypeProperties.SharedLimits shared) {
        Duration period = base.rate().isPresent() ? base.ratePeriod() : RATE_PERIOD;
        Limits limits = set(base, name + ".rate", shared.rate(), (it, count) -> it.rate(count, period));
        limits = set(
                limits,
                name + ".rate-period",
                shared.ratePeriod(),
                (it, window) -> it.rate(
                        it.rate().orElseThrow(() -> new IllegalArgumentException("it needs " + name + ".rate")),
                        window));
        return set(limits, name + ".concurrency", shared.concurrency(), Limits::concurrency);
    }

    private <T, V> T set(T target, String setting, @Nullable V value, BiFunction<T, V, T> copy) {
        return value == null ? target : checked(prefix + setting, () -> copy.apply(target, value));
    }

    private <T> T turnOn(T target, String setting, @Nullable Boolean isOn, UnaryOperator<T> copy) {
        return set(target, setting, isOn, (it, on) -> on ? copy.apply(it) : it);
    }

    private static PayloadCodec codecOf(TypeProperties.Codec codec, TaskType<?> type, PayloadCodec json) {
        return switch (codec) {
            case JSON -> json;
            // The admin API sees each type's payloads as bytes.
            case TEXT ->
                type.payloadType() == byte[].class
                        ? PayloadCodec.bytes()
                        : plain(PayloadCodec.text(), String.class, type);
            case BYTES -> plain(PayloadCodec.bytes(), byte[].class, type);
        };
    }

    private static PayloadCodec plain(PayloadCodec codec, Class<?> payload, TaskType<?> type) {
        if (!(type.payloadType() instanceof Class<?> declared && declared.isAssignableFrom(payload))) {
            throw new IllegalArgumentException("it needs a " + payload.getSimpleName() + " payload, but that of "
                    + type.name() + " is " + type.payloadType().getTypeName());
        }
        return codec;
    }
}
