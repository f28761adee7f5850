package io.duetime.delayqueue.internal;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.duetime.PayloadCodec;
import io.duetime.TaskType;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;

/** What a message is in Duetime: text, in the type of its queue's name. */
public final class Messages {
    private static final ObjectMapper JSON = likeFastjson();

    private Messages() {}

    public static TaskType<String> type(String queue) {
        return TaskType.of(queue, String.class).codec(PayloadCodec.text());
    }

    public static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(
                    "Cannot write a " + value.getClass().getName() + " as JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** Not the application's mapper, whose naming or dates a listener that parses with fastjson would not expect. */
    private static ObjectMapper likeFastjson() {
        // Jackson drops a fraction's last zeros, and fastjson 1 then reads .12 s as 12 ms.
        SimpleModule fractions = new SimpleModule();
        for (Class<?> type : List.of(LocalTime.class, LocalDateTime.class, OffsetDateTime.class, ZonedDateTime.class)) {
            fractions.addSerializer(type, ToStringSerializer.instance);
        }
        JsonMapper.Builder json = JsonMapper.builder()
                .addModules(new JavaTimeModule(), new Jdk8Module(), fractions)
                .enable(MapperFeature.USE_STD_BEAN_NAMING, MapperFeature.PROPAGATE_TRANSIENT_MARKER)
                .disable(
                        SerializationFeature.WRITE_DATES_AS_TIMESTAMPS,
                        SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS,
                        SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL));
        for (Class<?> type :
                List.of(Date.class, Calendar.class, GregorianCalendar.class, java.sql.Date.class, Timestamp.class)) {
            json.withConfigOverride(type, it -> it.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.NUMBER)));
        }
        return json.build();
    }
}
