package io.duetime.spring.internal.settings;

import io.duetime.BulkHandler;
import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.PayloadCodec;
import io.duetime.TaskType;
import io.duetime.spring.internal.setup.SetupException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Applies {@code duetime.types.<name>.*} over the values from code, and {@code duetime.defaults.*} under them. */
public final class TypeSettings implements TaskType.Customizer {
    private final TypePropertySources sources;
    private final TypeOverrides defaults;
    private final PayloadCodec json;
    private final Map<String, TypeOverrides> byType = new ConcurrentHashMap<>();

    public TypeSettings(TypePropertySources sources, TypeProperties defaults, PayloadCodec json) {
        this.sources = sources;
        this.defaults = new TypeOverrides("duetime.defaults.", defaults, defaults);
        this.json = json;
        if (defaults.isForGroups()) {
            throw new SetupException("Groups cannot be set under duetime.defaults, as they change a type's format for"
                    + " good. Set them under duetime.types.<name>");
        }
        if (defaults.bulkSize() != null) {
            throw new SetupException(
                    "bulk-size cannot be set under duetime.defaults, as each bulk handler brings a size"
                            + " of its own. Set it under duetime.types.<name>");
        }
        // Tries every value now, so that a bad one fails start-up even if its type is first used much later.
        TaskType<Object> anyType = TaskType.of("any", Object.class);
        this.defaults.over(anyType, json);
        Limits anyRate = Limits.none().rate(1, TypeOverrides.RATE_PERIOD);
        HandlerOptions anyOptions = defaultOptions().limits(anyRate).groupLimits(anyRate);
        for (String name : sources.namesOtherThan(List.of())) {
            of(name).over(anyType, json);
            of(name).over(anyOptions);
        }
    }

    /** Returns the codec that uses the application's JSON mapper. */
    public PayloadCodec json() {
        return json;
    }

    @Override
    public <P> TaskType<P> customize(TaskType<P> type) {
        TypeOverrides own = of(type.name());
        return defaults.under(own.withPauseOnDeath(own.over(type, json)), json);
    }

    public HandlerOptions defaultOptions() {
        return defaults.over(HandlerOptions.defaults());
    }

    public HandlerOptions options(String type, HandlerOptions base) {
        return of(type).over(base);
    }

    /** Returns the type's {@code bulk-size}, or else the size that this source has asked for. */
    public int bulkSize(String type, int base, String source) {
        Integer set = of(type).properties().bulkSize();
        int size = set != null ? set : base;
        if (size < 1 || size > BulkHandler.MAX_SIZE) {
            throw new SetupException((set != null ? of(type).prefix() + "bulk-size" : "The bulk size of " + source)
                    + " must be from 1 to " + BulkHandler.MAX_SIZE + ", but is " + size);
        }
        return size;
    }

    public boolean isEnabled(String type) {
        Boolean enabled = of(type).properties().enabled();
        return enabled != null
                ? enabled
                : Objects.requireNonNullElse(defaults.properties().enabled(), true);
    }

    /** Returns the names that have settings of use only to a handler, but fit none of these types. */
    public List<String> namesWithoutHandler(Collection<String> handled) {
        return sources.namesOtherThan(handled).stream()
                .filter(name -> of(name).properties().isForHandler())
                .toList();
    }

    private TypeOverrides of(String type) {
        return byType.computeIfAbsent(
                type,
                name -> new TypeOverrides(
                        TypePropertySources.prefixOf(name), sources.bind(name), defaults.properties()));
    }
}
