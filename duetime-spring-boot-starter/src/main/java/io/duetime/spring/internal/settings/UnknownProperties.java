package io.duetime.spring.internal.settings;

import io.duetime.Duetime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Warns of names right under {@code duetime} that nothing reads. The application may have its own, so none fails. */
public final class UnknownProperties {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("duetime");
    private static final List<String> GROUPS = List.of(
            "worker",
            "defaults",
            "types",
            "calendars",
            "alerts",
            "monitor",
            "dashboard",
            "delayqueue",
            "outbox",
            "test",
            "redis");
    private static final List<String> KNOWN = Stream.concat(
                    Arrays.stream(DuetimeProperties.class.getRecordComponents())
                            .map(part -> DataObjectPropertyName.toDashedForm(part.getName())),
                    GROUPS.stream())
            .toList();

    private UnknownProperties() {}

    public static void warnOf(ConfigurableEnvironment environment) {
        List<String> unknown = environment.getPropertySources().stream()
                // Kubernetes sets DUETIME_PORT and the like for a service of that name.
                .filter(source -> !(source instanceof SystemEnvironmentPropertySource))
                .flatMap(source -> source instanceof EnumerablePropertySource<?> listed
                        ? Arrays.stream(listed.getPropertyNames())
                        : Stream.empty())
                .filter(UnknownProperties::isUnknown)
                .distinct()
                .toList();
        if (!unknown.isEmpty()) {
            LoggerFactory.getLogger(Duetime.class)
                    .warn("Duetime does not know {}. After duetime comes one of {}", unknown, KNOWN);
        }
    }

    private static boolean isUnknown(String key) {
        ConfigurationPropertyName name = ConfigurationPropertyName.adapt(key, '.');
        return ROOT.isAncestorOf(name) && KNOWN.stream().map(ROOT::append).noneMatch(name.chop(2)::equals);
    }
}
