package io.duetime.internal.store.records;

import io.duetime.RunOutcome;
import io.duetime.internal.check.Checks;
import io.duetime.internal.support.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The changing part of a schedule, as {@code recurring.lua} writes it.
 *
 * @param orphaned whether it came due while no live worker declared it
 * @param generation differs each time the name is used anew
 * @param unfinished the number of its unfinished occurrence, or zero
 */
public record ScheduleRecord(
        boolean paused,
        boolean orphaned,
        Optional<RunOutcome> lastOutcome,
        String generation,
        long revision,
        long next,
        long lastInstant,
        long created,
        long skipped,
        long lastEnded,
        long declaredUntil,
        long unfinished) {
    public static final int GENERATION_BYTES = 12;

    /** Returns null for a record that is damaged or from a later format. */
    public static @Nullable ScheduleRecord decode(byte[] bytes) {
        try {
            ByteBuffer record = ByteBuffer.wrap(bytes);
            byte[] head = Bytes.take(record, 5);
            String generation = Bytes.text(Bytes.take(record, GENERATION_BYTES));
            long[] numbers =
                    LongStream.range(0, 11).map(i -> Bytes.takeTime(record)).toArray();
            Bytes.take(record, record.getInt());
            if (head[0] != 1) {
                return null;
            }
            return new ScheduleRecord(
                    head[1] == 1,
                    head[2] == 1,
                    Verdict.runOutcome(head[4]),
                    generation,
                    /* revision= */ numbers[0],
                    /* next= */ numbers[1],
                    /* lastInstant= */ numbers[4],
                    /* created= */ numbers[5],
                    /* skipped= */ numbers[6],
                    /* lastEnded= */ numbers[7],
                    /* declaredUntil= */ numbers[9],
                    /* unfinished= */ numbers[10]);
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    public String occurrenceId(String name, long number) {
        return Checks.ROUTED_ID_PREFIX + name + "~" + generation + "-" + number;
    }

    /** Returns what a script compares, to tell that nobody changed the schedule since it was read. */
    public byte[] asSeen() {
        return ByteBuffer.allocate(GENERATION_BYTES + 2 * Double.BYTES)
                .put(Bytes.of(generation), 0, GENERATION_BYTES)
                .putDouble((double) revision)
                .putDouble((double) next)
                .array();
    }
}
