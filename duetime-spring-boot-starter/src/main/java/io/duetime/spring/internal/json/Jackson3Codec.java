package io.duetime.spring.internal.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.duetime.PayloadCodec;
import io.duetime.internal.codec.DescribesProperties;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.AnnotationIntrospector;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.cfg.MutableConfigOverride;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** What {@link PayloadCodec#json()} is for Jackson 2. Loaded only if Jackson 3 is present. */
final class Jackson3Codec implements PayloadCodec, DescribesProperties {
    private final JsonMapper mapper;
    private final ObjectWriter writer;

    private Jackson3Codec(JsonMapper source) {
        JsonMapper.Builder copy = source.rebuild();
        SerializationConfig writing = source.serializationConfig();
        if (writing.hasExplicitTimeZone() && writing.isEnabled(DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)) {
            copy.annotationIntrospector(AnnotationIntrospector.pair(
                    writing.getAnnotationIntrospector(), new ZoneOfOwnFormats(writing.getTimeZone())));
        }
        mapper = copy.deactivateDefaultTyping()
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                // A primitive field that the payload's class has gained is absent from the tasks already stored.
                .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .withConfigOverride(OffsetDateTime.class, Jackson3Codec::writeAsText)
                .withConfigOverride(ZonedDateTime.class, Jackson3Codec::writeAsText)
                .build();
        ObjectWriter anyOffset = mapper.writer().without(DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE);
        boolean needsItsZone = writing.hasExplicitTimeZone() && !readsOffsets(anyOffset);
        writer = needsItsZone ? mapper.writer() : anyOffset;
    }

    static Optional<PayloadCodec> find(BeanFactory beans) {
        return Optional.ofNullable(beans.getBeanProvider(JsonMapper.class).getIfUnique())
                .map(Jackson3Codec::new);
    }

    @Override
    public byte[] encode(Object payload, Type type) throws IOException {
        try {
            // Elements of a generic container keep their @JsonTypeInfo only if the declared type is given.
            return write(payload, type instanceof Class<?> ? writer : writer.forType(mapper.constructType(type)));
        } catch (JacksonException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public Object decode(byte[] bytes, Type type) throws IOException {
        try {
            return mapper.readValue(bytes, mapper.constructType(type));
        } catch (JacksonException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public Optional<Map<String, Handling>> propertiesOf(Class<?> type) {
        return Jackson3Properties.of(mapper, type);
    }

    private static byte[] write(Object payload, ObjectWriter writer) {
        try {
            return writer.writeValueAsBytes(payload);
        } catch (JacksonException | DateTimeException e) {
            if (!(e instanceof DateTimeException || e.getCause() instanceof DateTimeException)) {
                throw e;
            }
            // An Instant with a date pattern can only be written in the mapper's time zone.
            return writer.with(DateTimeFeature.WRITE_DATES_WITH_CONTEXT_TIME_ZONE)
                    .writeValueAsBytes(payload);
        }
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
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** Written as a number, a time would lose its offset. */
    private static void writeAsText(MutableConfigOverride time) {
        time.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.STRING).withOverrides(time.getFormat()));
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
        public JsonFormat.@Nullable Value findFormat(MapperConfig<?> config, Annotated field) {
            JsonFormat format = field.getAnnotation(JsonFormat.class);
            if (format == null || format.pattern().isEmpty() || !field.hasAnnotation(JsonDeserialize.class)) {
                return null;
            }
            // Jackson keeps a zone through its merging of formats only if it was given by name.
            return new JsonFormat.Value("", JsonFormat.Shape.ANY, "", zone, JsonFormat.Features.empty(), null);
        }
    }
}
