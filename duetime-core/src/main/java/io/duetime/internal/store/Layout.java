package io.duetime.internal.store;

import io.duetime.LayoutException;
import io.duetime.internal.check.Checks;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A type's partition count, with the hash that routes to them and the oldest format that may touch them. */
final class Layout {
    private static final int FORMAT = 1;
    private static final Pattern STORED = Pattern.compile("([1-9]\\d{0,2}) (\\d{1,3}) (\\d{1,3})");

    private Layout() {}

    static byte[] of(int partitions) {
        return Bytes.of(partitions + " " + Routing.HASH_VERSION + " " + FORMAT);
    }

    static int partitions(String type, String stored) {
        Matcher layout = STORED.matcher(stored);
        if (!layout.lookingAt()
                || Integer.parseInt(layout.group(2)) != Routing.HASH_VERSION
                || Integer.parseInt(layout.group(3)) > FORMAT) {
            throw new LayoutException("Type " + Checks.quote(type) + " is stored in layout " + Checks.quote(stored)
                    + ", which needs a later release of Duetime");
        }
        return Integer.parseInt(layout.group(1));
    }

    static void check(String type, String stored, int expected) {
        int partitions = partitions(type, stored);
        if (partitions != expected) {
            throw new LayoutException("Type " + Checks.quote(type) + " is stored with " + partitions
                    + " partitions, but this client has " + expected + ". The count is fixed at a type's first use");
        }
    }
}
