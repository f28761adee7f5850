package io.duetime.internal.store.records;

import io.duetime.internal.support.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The changing part of a task, as {@code state.lua} writes it.
 *
 * @param due the time that was asked for
 * @param ready the time from which it could start
 */
public record State(
        int flags,
        int status,
        int losses,
        long claim,
        int failures,
        long due,
        long ready,
        long started,
        long token,
        byte[] owner) {
    static final int WAITING = 1;
    static final int RUNNING = 2;
    static final int COMPLETED = 3;

    private static final int CANCELLED = 1;
    private static final int SUSPECT = 16;
    private static final int NO_EXPIRY = 32;

    public static State fresh(long due) {
        return new State(0, WAITING, 0, 0, 0, due, due, 0, 0, Bytes.EMPTY);
    }

    /** Returns null for a record that is missing, damaged or from a later format. */
    public static @Nullable State decode(byte[] record) {
        ByteBuffer state = ByteBuffer.wrap(record);
        try {
            if (!state.hasRemaining() || state.get() != 1) {
                return null;
            }
            return new State(
                    state.get(),
                    state.get(),
                    Byte.toUnsignedInt(state.get()),
                    state.getLong(),
                    state.getInt(),
                    Bytes.takeTime(state),
                    Bytes.takeTime(state),
                    Bytes.takeTime(state),
                    Bytes.takeTime(state),
                    Bytes.takeSized(state));
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    /** Tells whether so many workers were lost with this task that it must not run beside another such. */
    public boolean isSuspect() {
        return (flags & SUSPECT) != 0;
    }

    public boolean isRunning() {
        return status == RUNNING;
    }

    public boolean ignoresExpiry() {
        return (flags & NO_EXPIRY) != 0;
    }

    public boolean isCancelled() {
        return (flags & CANCELLED) != 0;
    }
}
