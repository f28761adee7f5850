package io.duetime.server.internal.config;

import static io.duetime.spring.internal.setup.SetupException.checked;
import static java.util.Objects.requireNonNullElse;

import io.duetime.GroupOrder;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.PayloadCodec;
import io.duetime.RetryPolicy;
import io.duetime.TaskType;
import io.duetime.spring.internal.settings.TypeOverrides;
import io.duetime.spring.internal.settings.TypeProperties;
import java.time.Duration;
import java.util.Optional;

/**
 * A type that the file names. Its settings are those of the Spring starter, and are applied by the starter's code.
 *
 * @param enabled whether this server delivers the type, and does not only take its tasks
 */
public record TypeConfig(TaskType<byte[]> type, HandlerOptions options, boolean enabled, Receiver receiver) {
    /** A receiver is another team's service and may be down for a weekend, so the retries last three days at least. */
    private static final HandlerOptions DELIVERY_DEFAULTS = HandlerOptions.defaults()
            .timeout(Duration.ofSeconds(30))
            .retry(RetryPolicy.exponential(100, Duration.ofSeconds(1), Duration.ofHours(1)));

    private static final PayloadCodec BYTES = PayloadCodec.bytes();

    static TypeOverrides readDefaults(Section section) {
        TypeProperties properties = properties(section);
        if (properties.isForGroups()) {
            throw new ConfigException(
                    "defaults cannot set groups, as they change a type's format for good. Set them under types.<name>");
        }
        TypeOverrides defaults = new TypeOverrides(section.prefix(), properties, properties);
        // Tried now, so that a bad value is found even if every type sets its own.
        defaults.over(TaskType.of("any", byte[].class), BYTES);
        defaults.over(DELIVERY_DEFAULTS);
        return defaults;
    }

    static TypeConfig read(String name, Section section, TypeOverrides defaults) {
        Receiver.Keys receiver = section.take(Receiver.Keys.class);
        TypeProperties properties = properties(section);
        TypeOverrides own = new TypeOverrides(section.prefix(), properties, defaults.properties());
        TaskType<byte[]> named =
                checked("types." + name, () -> TaskType.of(name, byte[].class).codec(BYTES));
        TypeConfig config = new TypeConfig(
                defaults.under(own.withPauseOnDeath(own.over(named, BYTES)), BYTES),
                own.over(defaults.over(DELIVERY_DEFAULTS)),
                requireNonNullElse(
                        properties.enabled(),
                        requireNonNullElse(defaults.properties().enabled(), true)),
                Receiver.read(section, receiver));
        config.checkGroups(section, properties);
        return config;
    }

    private static TypeProperties properties(Section section) {
        TypeProperties properties = section.takeAll(TypeProperties.class);
        if (properties.codec() != null) {
            throw section.wrong("codec", "has no use here: the server passes payloads on as bytes");
        }
        if (properties.bulkSize() != null || properties.bulkBytes() != null || properties.bulkLinger() != null) {
            throw section.wrong("bulk-*", "has no use here: the server posts each task by itself");
        }
        return properties;
    }

    /** A worker would refuse these too, but only at its start, and without the key's path. */
    private void checkGroups(Section section, TypeProperties properties) {
        if (Boolean.TRUE.equals(properties.pauseGroupOnDeath()) && !type.pausesGroupOnDeath()) {
            throw section.wrong("pause-group-on-death", "needs ordered-groups");
        }
        if (type.groups().isEmpty() && !options.groupLimits().equals(Limits.none())) {
            throw section.wrong("group-limits", "needs fair-groups or ordered-groups");
        }
        if (type.groups().equals(Optional.of(GroupOrder.ORDERED))
                && options.groupLimits().concurrency().orElse(1) > 1) {
            throw section.wrong("group-limits.concurrency", "cannot be above 1 with ordered-groups");
        }
    }

    public String name() {
        return type.name();
    }
}
