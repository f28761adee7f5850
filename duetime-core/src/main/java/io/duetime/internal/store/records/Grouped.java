package io.duetime.internal.store.records;

import io.duetime.internal.check.Checks;
import java.util.Optional;

/**
 * How a group becomes part of a stored id or schedule name: {@code ~~group~}, the character U+001F, and the name with
 * its {@code ~} and {@code %} percent-encoded. So all of a group lies in one partition. {@code line.lua} reads it too.
 */
public final class Grouped {
    private static final String PREFIX = Checks.ROUTED_ID_PREFIX;
    private static final String SEPARATOR = "~\u001f";

    private Grouped() {}

    public static String join(Optional<String> group, String name) {
        return group.isEmpty() ? name : PREFIX + group.get() + SEPARATOR + escape(name);
    }

    /** Returns an id or name as a stored one ends with it. */
    public static String escape(String name) {
        return name.replace("%", "%25").replace("~", "%7E");
    }

    /** An occurrence's id already holds its schedule's group, and stays as it is. */
    public static String joinId(Optional<String> group, String id) {
        return id.startsWith(PREFIX)
                        && Routing.scheduleOf(id).isPresent()
                        && groupOfTask(id).equals(group)
                ? id
                : join(group, id);
    }

    public static Optional<String> groupOfTask(String storedId) {
        return groupOf(storedId).or(() -> Routing.scheduleOf(storedId).flatMap(Grouped::groupOf));
    }

    public static Optional<String> groupOf(String stored) {
        int end = separatorIn(stored);
        return end < 0 ? Optional.empty() : Optional.of(stored.substring(PREFIX.length(), end));
    }

    /** Returns the id or name that the user gave. */
    public static String nameOf(String stored) {
        int end = separatorIn(stored);
        return end < 0
                ? stored
                : stored.substring(end + SEPARATOR.length()).replace("%7E", "~").replace("%25", "%");
    }

    private static int separatorIn(String stored) {
        int last = stored.startsWith(PREFIX) ? stored.lastIndexOf('~') : -1;
        return last > PREFIX.length() && stored.startsWith(SEPARATOR, last) ? last : -1;
    }
}
