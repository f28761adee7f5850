package io.duetime;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.duetime.internal.codec.DescribesProperties;
import io.duetime.internal.codec.Jackson2Properties;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** JSON by an application's own Jackson 2 mapper. {@link PayloadCodec#json()} needs none. */
public sealed class Jackson2Codec implements PayloadCodec {
    static final Jackson2Codec STANDARD = new Described(new ObjectMapper()
            .registerModules(new JavaTimeModule(), new Jdk8Module())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS));

    private final ObjectMapper mapper;
    private final ObjectWriter writer;

    private Jackson2Codec(ObjectMapper source) {
        mapper = new Copy(source)
                .deactivateDefaultTyping()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE);
        // Written as a number, these times would lose their offset.
        for (Class<?> time : List.of(OffsetDateTime.class, ZonedDateTime.class)) {
            MutableConfigOverride override = mapper.configOverride(time);
            override.setFormat(
                    JsonFormat.Value.forShape(JsonFormat.Shape.STRING).withOverrides(override.getFormat()));
        }
        SerializationConfig writing = mapper.getSerializationConfig();
        if (writing.hasExplicitTimeZone()
                && writing.isEnabled(SerializationFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)) {
            mapper.setConfig(writing.withAppendedAnnotationIntrospector(new ZoneOfOwnFormats(writing.getTimeZone())));
        }
        ObjectWriter anyOffset = mapper.writer().without(SerializationFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE);
        boolean needsItsZone = writing.hasExplicitTimeZone() && !readsOffsets(anyOffset);
        writer = needsItsZone ? mapper.writer() : anyOffset;
    }

    /** Uses a copy of the mapper that tolerates unknown fields, keeps the offsets of times and has no default typing. */
    public static PayloadCodec of(ObjectMapper mapper) {
        return new Described(mapper);
    }

    @Override
    public byte[] encode(Object payload, Type type) throws IOException {
        // Elements of a generic container keep their @JsonTypeInfo only if the declared type is given.
        ObjectWriter typed = type instanceof Class<?> ? writer : writer.forType(mapper.constructType(type));
        try {
            return typed.writeValueAsBytes(payload);
        } catch (JsonMappingException | DateTimeException e) {
            if (!(e instanceof DateTimeException || e.getCause() instanceof DateTimeException)) {
                throw e;
            }
            // An Instant with a date pattern can only be written in the mapper's time zone.
            return typed.with(SerializationFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)
                    .writeValueAsBytes(payload);
        }
    }

    @Override
    public Object decode(byte[] bytes, Type type) throws IOException {
        return mapper.readValue(bytes, mapper.constructType(type));
    }

    /**
     * An application's own time format may leave out the offset, and read the text in the mapper's zone. Its times must
     * then be written in that zone, or they would arrive as other instants.
     */
    private boolean readsOffsets(ObjectWriter anyOffset) {
        OffsetDateTime time = OffsetDateTime.parse("2030-01-31T09:00+05:15");
        return keepsInstant(anyOffset, time) && keepsInstant(anyOffset, time.toZonedDateTime());
    }

    private boolean keepsInstant(ObjectWriter anyOffset, Temporal time) {
        try {
            Temporal back = mapper.readValue(anyOffset.writeValueAsBytes(time), time.getClass());
            return Instant.from(back).equals(Instant.from(time));
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }

    /** A class of its own, so that what the payload check asks for stays out of the API. */
    private static final class Described extends Jackson2Codec implements DescribesProperties {
        Described(ObjectMapper source) {
            super(source);
        }

        @Override
        public Optional<Map<String, Handling>> propertiesOf(Class<?> type) throws IOException {
            return Jackson2Properties.of(super.mapper, type);
        }
    }

    /** {@link ObjectMapper#copy} refuses a subclass that does not override it. */
    private static final class Copy extends ObjectMapper {
        private static final long serialVersionUID = 1;

        Copy(ObjectMapper source) {
            super(source);
        }
    }

    /** A field's own deserializer may read its pattern in the mapper's zone, so such a field is written in that zone. */
    private static final class ZoneOfOwnFormats extends NopAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        private final String zone;

        ZoneOfOwnFormats(TimeZone zone) {
            this.zone = zone.getID();
        }

        @Override
        @SuppressWarnings("deprecation") // Earlier versions of jackson-annotations have no other such constructor.
        public JsonFormat.@Nullable Value findFormat(Annotated field) {
            JsonFormat format = field.getAnnotation(JsonFormat.class);
            if (format == null || format.pattern().isEmpty() || !field.hasAnnotation(JsonDeserialize.class)) {
                return null;
            }
            // Jackson keeps a zone through its merging of formats only if it was given by name.
            return new JsonFormat.Value("", JsonFormat.Shape.ANY, "", zone, JsonFormat.Features.empty(), null);
        }
    }
}
