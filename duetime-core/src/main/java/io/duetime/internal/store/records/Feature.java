package io.duetime.internal.store.records;

import io.duetime.GroupOrder;
import java.util.Locale;
import java.util.Optional;

/**
 * What a type may use beyond plain tasks. A partition stores a mark for each feature in use, and each client then sends
 * it the variant of a script that has this feature's Lua modules. Where two features bring a module of the same name,
 * the later one's is used.
 */
public enum Feature {
    PRIORITIES('p', 1, "priorities"),
    BATCHES('b', 2, "batches"),
    DEAD_HANDLER('d', 1, "deaths"),
    HISTORY('h', 1, "history"),
    CALENDARS('w', 2, "calendars"),
    RELAY('r', 2, "relay"),
    SHARDS('s', 2, "shards"),
    FAIR_GROUPS('f', 2, "groups"),
    ORDERED_GROUPS('o', 2, "groups");

    private final char mark;
    private final int format;
    private final String folder;

    Feature(char mark, int format, String folder) {
        this.mark = mark;
        this.format = format;
        this.folder = folder;
    }

    public static Feature of(GroupOrder order) {
        return order == GroupOrder.ORDERED ? ORDERED_GROUPS : FAIR_GROUPS;
    }

    public char mark() {
        return mark;
    }

    /** Returns the lowest format that can hold it. */
    public int format() {
        return format;
    }

    /** Returns the folder of its Lua. */
    public String folder() {
        return folder;
    }

    /** Returns the feature that a type can never use along with this one. */
    public Optional<Feature> rival() {
        return switch (this) {
            case FAIR_GROUPS -> Optional.of(ORDERED_GROUPS);
            case ORDERED_GROUPS -> Optional.of(FAIR_GROUPS);
            default -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
