package io.duetime.spring.internal.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.duetime.internal.codec.DescribesProperties.Handling;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.PropertyWriter;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.impl.UnknownSerializer;

/** Asks a Jackson 3 mapper for {@link DescribesProperties#propertiesOf}. The core has a twin for Jackson 2. */
final class Jackson3Properties {
    private Jackson3Properties() {}

    static Optional<Map<String, Handling>> of(ObjectMapper mapper, Class<?> owner) {
        JavaType type = mapper.constructType(owner);
        SerializationContext out = mapper._serializationContext();
        DeserializationContext in = mapper._deserializationContext();
        DeserializationConfig config = in.getConfig();
        BeanDescription writing = out.introspectBeanDescription(type);
        BeanDescription reading = in.introspectBeanDescription(type);
        ValueSerializer<?> serializer = out.findRootValueSerializer(type);
        ValueDeserializer<?> deserializer = in.findNonContextualValueDeserializer(type);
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
