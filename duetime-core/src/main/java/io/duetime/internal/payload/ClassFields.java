package io.duetime.internal.payload;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.duetime.PayloadCodec;
import io.duetime.internal.codec.DescribesProperties;
import io.duetime.internal.codec.DescribesProperties.Handling;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The fields of a class that are meant to travel, matched with a codec's properties.
 *
 * @param described whether the codec named its properties. If not, no field counts as lost
 */
record ClassFields(boolean described, Map<Field, Fate> fates) {
    enum Fate {
        KEPT,
        LOST,
        /** Only a value can show whether it comes back. */
        UNKNOWN
    }

    static ClassFields of(Class<?> type, PayloadCodec codec) {
        List<Field> fields = stateOf(type);
        Map<Field, Fate> fates = new LinkedHashMap<>();
        Optional<Map<String, Handling>> properties = propertiesOf(type, codec);
        if (properties.isEmpty()) {
            fields.stream()
                    .filter(field -> !field.isAnnotationPresent(JsonIgnore.class))
                    .forEach(field -> fates.put(field, Fate.UNKNOWN));
            return new ClassFields(false, fates);
        }
        Map<String, Handling> unmatched = new HashMap<>(properties.get());
        Map<Field, Handling> matched = new HashMap<>();
        for (Field field : fields) {
            Optional.ofNullable(unmatched.remove(field.getName())).ifPresent(found -> matched.put(field, found));
        }
        for (Field field : fields) {
            if (!matched.containsKey(field)) {
                unmatched.keySet().stream()
                        .filter(property -> isAccessorOf(property, field))
                        .findFirst()
                        .map(unmatched::remove)
                        .ifPresent(found -> matched.put(field, found));
            }
        }
        // A getter and setter of another name, such as getAmount for cents, may stand for any unmatched field.
        Fate ofUnmatched = unmatched.values().stream().allMatch(Handling.IGNORED::equals) ? Fate.LOST : Fate.UNKNOWN;
        for (Field field : fields) {
            Handling handling = matched.get(field);
            if (handling == null) {
                fates.put(field, ofUnmatched);
            } else if (handling != Handling.IGNORED) {
                fates.put(field, handling == Handling.KEPT ? Fate.KEPT : Fate.UNKNOWN);
            }
        }
        return new ClassFields(true, fates);
    }

    /** The JDK's classes are closed to reflection, so they are compared as whole values. */
    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    /** Names with a dollar sign are made by compilers and agents, as for Kotlin's delegated properties. */
    private static List<Field> stateOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && !isOfJdk(owner); owner = owner.getSuperclass()) {
            Stream.of(owner.getDeclaredFields())
                    .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                    .filter(field -> !field.isSynthetic() && !field.getName().contains("$"))
                    .filter(Field::trySetAccessible)
                    .forEach(fields::add);
        }
        return fields;
    }

    /** Whether the property is named after this field's getter: "paid" for isPaid, "uid" for uId, "name" for mName. */
    private static boolean isAccessorOf(String property, Field field) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        return Stream.of("", "is", "m", "_")
                .anyMatch(prefix -> name.equals(prefix + property.toLowerCase(Locale.ROOT)));
    }

    private static Optional<Map<String, Handling>> propertiesOf(Class<?> type, PayloadCodec codec) {
        try {
            return codec instanceof DescribesProperties described ? described.propertiesOf(type) : Optional.empty();
        } catch (IOException | RuntimeException | LinkageError e) {
            // The mapper cannot handle the class alone. Reading a value back shows whether that matters.
            return Optional.empty();
        }
    }
}
