package io.duetime.internal.store;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The budget of one script call. The first item always fits. */
final class Batch {
    private static final int MAX_NEW_TASKS = 500;
    private static final int MAX_OTHER_ITEMS = 250;
    private static final int MAX_BYTES = 1 << 20;

    private final Script script;
    private final List<byte[]> arguments = new ArrayList<>();
    private final Set<String> keys = new HashSet<>();
    private int items;
    private long bytes;

    Batch(Script script) {
        this.script = script;
    }

    /** Adds the item if it fits. The script for new tasks reads all ids first, so none may come twice. */
    boolean add(Item item) {
        boolean isSchedule = script == Script.SCHEDULE;
        boolean isFull = items >= (isSchedule ? MAX_NEW_TASKS : MAX_OTHER_ITEMS) || bytes >= MAX_BYTES;
        if (isFull || (isSchedule && !keys.add(item.routingKey()))) {
            return false;
        }
        arguments.addAll(item.arguments());
        items++;
        bytes += item.bytes();
        return true;
    }

    List<byte[]> arguments() {
        return arguments;
    }
}
