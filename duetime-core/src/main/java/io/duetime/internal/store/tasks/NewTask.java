package io.duetime.internal.store.tasks;

import io.duetime.internal.store.Item;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Feature;
import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;
import java.util.Set;

/**
 * A checked task with its encoded {@link Body}.
 *
 * @param storedId holds its group too
 * @param longestWait in microseconds if it is debounced, and else {@link Micros#NONE}
 * @param features what its type must be able to hold
 */
public record NewTask(
        String storedId,
        boolean replacing,
        DueTime due,
        long longestWait,
        long incarnation,
        byte[] body,
        Set<Feature> features) {
    /** What {@code schedule.lua} does if the id is in use. */
    private static final byte KEEP = 0;

    private static final byte REPLACE = 1;
    private static final byte DEBOUNCE = 2;

    private static final int IS_DELAY_AT = 1;
    private static final int TIME_AT = 2;

    /** Returns a task's options with its delay, if it has one, turned into a time that counts from this start. */
    public static byte[] withDelayFrom(long start, byte[] options) {
        ByteBuffer changed = ByteBuffer.wrap(options.clone());
        double time = changed.getDouble(TIME_AT) + (changed.get(IS_DELAY_AT) == 1 ? start : 0);
        return changed.put(IS_DELAY_AT, (byte) 0).putDouble(TIME_AT, time).array();
    }

    public Item item() {
        return Item.ofTask(storedId, options(replacing, due, longestWait), body);
    }

    /** Returns a task's options as {@code schedule.lua} takes them. */
    public static byte[] options(boolean replacing, DueTime due, long longestWait) {
        boolean isDebounced = longestWait != Micros.NONE;
        ByteBuffer options = ByteBuffer.allocate(1 + DueTime.BYTES + (isDebounced ? Double.BYTES : 0))
                .put(isDebounced ? DEBOUNCE : replacing ? REPLACE : KEEP);
        due.appendTo(options);
        if (isDebounced) {
            options.putDouble((double) longestWait);
        }
        return options.array();
    }
}
