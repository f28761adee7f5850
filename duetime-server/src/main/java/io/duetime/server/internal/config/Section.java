package io.duetime.server.internal.config;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/** One mapping of the file. Its keys are taken out as they are read, so that those left over are the unknown ones. */
final class Section {
    private final String prefix;
    private final Map<String, Object> unread = new LinkedHashMap<>();
    private final List<String> known = new ArrayList<>();

    /** Takes the path of the section with a dot at its end, or nothing for the top of the file. */
    Section(String prefix, Map<?, ?> entries) {
        this.prefix = prefix;
        entries.forEach((key, value) -> unread.put(key.toString(), value));
    }

    String prefix() {
        return prefix;
    }

    /** Reads the keys that are this record's components. */
    <R extends Record> R take(Class<R> type) {
        Map<String, Object> own = new LinkedHashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            own.putAll(remove(DataObjectPropertyName.toDashedForm(component.getName())));
        }
        return RecordBinder.bind(prefix, own, type);
    }

    /** Reads a section that holds nothing but this record's components. */
    <R extends Record> R takeAll(Class<R> type) {
        R values = take(type);
        refuseTheRest();
        return values;
    }

    /** Returns the mapping under a key, which is empty if the key is missing. */
    Section section(String name) {
        Map<String, Object> entries = new LinkedHashMap<>();
        remove(name).forEach((key, value) -> {
            if (key.contains(".")) {
                entries.put(key.substring(key.indexOf('.') + 1), value);
            } else {
                entries.putAll(sectionOf(key, value).unread);
            }
        });
        return new Section(prefix + name + ".", entries);
    }

    /** Returns the mappings under keys that the user chooses, such as the names of types. */
    Map<String, Section> sectionsByName() {
        Map<String, Section> sections = new LinkedHashMap<>();
        unread.forEach((name, value) -> sections.put(name, sectionOf(name, value)));
        return sections;
    }

    void refuseTheRest() {
        if (!unread.isEmpty()) {
            throw wrong(
                    unread.keySet().iterator().next(),
                    "is not a known setting. Known here are " + String.join(", ", known));
        }
    }

    ConfigException wrong(String key, String complaint) {
        return new ConfigException(prefix + key + " " + complaint);
    }

    private Section sectionOf(String key, Object value) {
        if (!(value instanceof Map<?, ?> entries)) {
            throw wrong(key, "must hold keys with values");
        }
        return new Section(prefix + key + ".", entries);
    }

    /** Takes the spellings that Spring takes: keep-dead, keepDead, keep_dead, and retry.delays as one key. */
    private Map<String, Object> remove(String name) {
        known.add(name);
        Map<String, Object> found = new LinkedHashMap<>(unread);
        found.keySet().removeIf(key -> !letters(key.split("\\.", 2)[0]).equals(letters(name)));
        if (found.keySet().stream().map(Section::letters).distinct().count() < found.size()) {
            throw wrong(name, "is given twice");
        }
        unread.keySet().removeAll(found.keySet());
        return found;
    }

    private static String letters(String key) {
        return key.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }
}
