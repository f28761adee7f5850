package io.duetime;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.lang.reflect.Type;

/** JSON by an application's own Jackson 2 mapper. {@link PayloadCodec#json()} needs none. */
public final class Jackson2Codec implements PayloadCodec {
    static final Jackson2Codec STANDARD = new Jackson2Codec(new ObjectMapper()
            .registerModules(new JavaTimeModule(), new Jdk8Module())
            .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS));

    private final ObjectMapper mapper;

    private Jackson2Codec(ObjectMapper source) {
        mapper = new Copy(source).deactivateDefaultTyping().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    }

    /** Uses a copy of the mapper that tolerates unknown fields and has no default typing. */
    public static PayloadCodec of(ObjectMapper mapper) {
        return new Jackson2Codec(mapper);
    }

    @Override
    public byte[] encode(Object payload, Type type) throws IOException {
        // Elements of a generic container keep their @JsonTypeInfo only if the declared type is given.
        return type instanceof Class<?>
                ? mapper.writeValueAsBytes(payload)
                : mapper.writerFor(mapper.constructType(type)).writeValueAsBytes(payload);
    }

    @Override
    public Object decode(byte[] bytes, Type type) throws IOException {
        return mapper.readValue(bytes, mapper.constructType(type));
    }

    /** {@link ObjectMapper#copy} refuses a subclass that does not override it. */
    private static final class Copy extends ObjectMapper {
        private static final long serialVersionUID = 1;

        Copy(ObjectMapper source) {
            super(source);
        }
    }
}
