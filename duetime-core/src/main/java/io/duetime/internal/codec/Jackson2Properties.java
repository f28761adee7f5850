package io.duetime.internal.codec;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.deser.AbstractDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.ValueInstantiator;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.impl.UnknownSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import io.duetime.internal.codec.DescribesProperties.Handling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks a Jackson 2 mapper for {@link DescribesProperties#propertiesOf}. The starter has a twin for Jackson 3. */
public final class Jackson2Properties {
    private Jackson2Properties() {}

    public static Optional<Map<String, Handling>> of(ObjectMapper mapper, Class<?> owner) throws JsonMappingException {
        JavaType type = mapper.constructType(owner);
        DeserializationConfig config = mapper.getDeserializationConfig();
        BeanDescription writing = mapper.getSerializationConfig().introspect(type);
        BeanDescription reading = config.introspect(type);
        JsonSerializer<?> serializer = mapper.getSerializerProviderInstance().findValueSerializer(type, null);
        JsonDeserializer<?> deserializer = ((DefaultDeserializationContext) mapper.getDeserializationContext())
                .createDummyInstance(config)
                .findNonContextualValueDeserializer(type);
        if (!(serializer instanceof BeanSerializerBase || serializer instanceof UnknownSerializer)
                || !(deserializer instanceof BeanDeserializerBase reader)
                || reader.getValueInstantiator().canCreateUsingDelegate()
                || writing.findAnyGetter() != null) {
            return Optional.empty();
        }
        Map<String, PropertyWriter> writers = new HashMap<>();
        serializer.properties().forEachRemaining(writer -> writers.put(writer.getName(), writer));
        Set<String> read = namesReadBy(reader, config);
        Map<String, Handling> properties = new HashMap<>();
        // Jackson collects the ignored names while it looks for the properties.
        var unused = reading.findProperties();
        reading.getIgnoredPropertyNames().forEach(name -> properties.put(name, Handling.IGNORED));
        JsonIgnoreProperties.Value listed = config.getDefaultPropertyIgnorals(owner, reading.getClassInfo());
        Set<String> ignored = listed == null ? Set.of() : listed.getIgnored();
        ignored.forEach(name -> properties.put(name, Handling.IGNORED));
        for (BeanPropertyDefinition property : writing.findProperties()) {
            String name = property.hasField() ? property.getField().getName() : property.getInternalName();
            PropertyWriter writer = writers.get(property.getName());
            if (writer == null) {
                // If Jackson could write it and does not, it was told so: a back reference or an ignored type.
                if (property.couldSerialize()) {
                    properties.put(name, Handling.IGNORED);
                }
            } else if (ignored.contains(writer.getName()) || isTrimmed(writer)) {
                properties.put(name, Handling.IGNORED);
            } else if (isReadOnly(writer)) {
                // Jackson lists it as ignored, but it is lost unless the class works it out again.
                properties.put(name, Handling.CONVERTED);
            } else if (writer instanceof BeanPropertyWriter plain && plain.isUnwrapping()) {
                properties.put(name, Handling.KEPT);
            } else if (read.contains(writer.getName())) {
                properties.put(name, hasOwnCode(writer) ? Handling.CONVERTED : Handling.KEPT);
            }
        }
        return Optional.of(properties);
    }

    private static Set<String> namesReadBy(BeanDeserializerBase reader, DeserializationConfig config) {
        Set<String> names = new HashSet<>();
        ValueInstantiator creator = reader.getValueInstantiator();
        if (creator.canCreateUsingDefault() || creator.canCreateFromObjectWith()) {
            reader.properties().forEachRemaining(property -> {
                if (!lacksConcreteClass(property)) {
                    names.add(property.getName());
                    property.findAliases(config).forEach(alias -> names.add(alias.getSimpleName()));
                }
            });
        }
        return names;
    }

    private static boolean lacksConcreteClass(SettableBeanProperty property) {
        return property.getValueDeserializer() instanceof AbstractDeserializer && !property.hasValueTypeDeserializer();
    }

    /** Whether parts of the property's value are left out on purpose. */
    private static boolean isTrimmed(PropertyWriter writer) {
        return writer.getAnnotation(JsonIgnoreProperties.class) != null
                || writer.getAnnotation(JsonIncludeProperties.class) != null;
    }

    private static boolean isReadOnly(PropertyWriter writer) {
        JsonProperty property = writer.getAnnotation(JsonProperty.class);
        return property != null && property.access() == JsonProperty.Access.READ_ONLY;
    }

    private static boolean hasOwnCode(PropertyWriter writer) {
        return writer.getAnnotation(JsonSerialize.class) != null || writer.getAnnotation(JsonDeserialize.class) != null;
    }
}
