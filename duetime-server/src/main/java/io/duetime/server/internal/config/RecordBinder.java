package io.duetime.server.internal.config;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.convert.ConversionException;
import org.springframework.util.ClassUtils;
import org.springframework.util.unit.DataSize;

/** Fills a record with Spring Boot's binder, so that a value means here what it means in the starter. */
final class RecordBinder {
    private static final String ROOT = "file";
    private static final Pattern WITHOUT_UNIT = Pattern.compile("(^|,) *0*[1-9]\\d* *(,|$)");
    private static final Map<Class<?>, String> EXPECTED = Map.of(
            Integer.class, "a whole number",
            DataSize.class, "a size such as 64MB",
            Boolean.class, "true or false",
            Duration.class, "a duration with its unit, such as 30s, 10m or 2d",
            List.class, "a list of values of the right kind");

    private RecordBinder() {}

    @SuppressWarnings("UnusedException") // The binder's message quotes the value, which may be a secret.
    static <R> R bind(String prefix, Map<String, Object> entries, Class<R> type) {
        Map<String, Object> flat = new LinkedHashMap<>();
        entries.forEach((key, value) -> flatten(prefix, key, value, flat));
        List<ConfigurationPropertySource> sources = List.of(new MapConfigurationPropertySource(flat));
        try {
            return new Binder(sources).bindOrCreate(ROOT, Bindable.of(type), new Strict(prefix));
        } catch (BindException e) {
            throw new ConfigException(explain(prefix, e));
        }
    }

    private static void flatten(String prefix, String key, Object value, Map<String, Object> flat) {
        if (value instanceof Map<?, ?> entries) {
            if (entries.isEmpty()) {
                throw new ConfigException(prefix + key + " has no value");
            }
            // Without brackets, the binder would drop such characters as the Chinese ones from a key.
            entries.forEach((name, inner) -> flatten(
                    prefix, key + (name.toString().matches("[\\w.-]+") ? "." + name : "[" + name + "]"), inner, flat));
        } else if (value instanceof List<?> items) {
            flat.put(ROOT + "." + key + (items.isEmpty() ? "" : "[0]"), "");
            for (int i = 0; i < items.size(); i++) {
                flatten(prefix, key + "[" + i + "]", items.get(i), flat);
            }
        } else {
            flat.put(ROOT + "." + key, value);
        }
    }

    private static String explain(String prefix, BindException failure) {
        if (failure.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
            return prefix
                    + unknown.getUnboundProperties().iterator().next().getName().subName(1) + " is not a known setting";
        }
        if (failure.getCause() instanceof ConversionException) {
            Class<?> wanted = ClassUtils.resolvePrimitiveIfNecessary(
                    failure.getTarget().getType().toClass());
            return prefix + failure.getName().subName(1) + " must "
                    + (wanted.isRecord() || wanted == Map.class
                            ? "hold keys with values"
                            : "be " + EXPECTED.getOrDefault(wanted, "a valid " + wanted.getSimpleName()));
        }
        // The record's constructor or Strict has refused a value, and names it.
        return String.valueOf(NestedExceptionUtils.getMostSpecificCause(failure).getMessage());
    }

    /** Refuses unknown keys, and a duration without a unit: Spring reads 30 as milliseconds, where most mean seconds. */
    private static final class Strict extends NoUnboundElementsBindHandler {
        private final String prefix;

        Strict(String prefix) {
            super(BindHandler.DEFAULT);
            this.prefix = prefix;
        }

        @Override
        public Object onSuccess(
                ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
            ConfigurationProperty written = context.getConfigurationProperty();
            boolean isDuration =
                    result instanceof Duration || target.getType().getGeneric().toClass() == Duration.class;
            if (isDuration
                    && written != null
                    && WITHOUT_UNIT.matcher(written.getValue().toString()).find()) {
                throw new ConfigException(prefix + name.subName(1) + " must be " + EXPECTED.get(Duration.class));
            }
            return super.onSuccess(name, target, context, result);
        }
    }
}
