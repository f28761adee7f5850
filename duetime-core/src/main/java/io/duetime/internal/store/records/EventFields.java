package io.duetime.internal.store.records;

import io.duetime.internal.support.Bytes;
import java.nio.ByteBuffer;

/** The tagged fields of an event in a task's history. A full Redis keeps only those with a tag below {@link #ERROR}. */
public final class EventFields {
    /** Attempt, start, run time, worker. */
    public static final byte RUN = 1;

    public static final byte DUE = 2;
    /** The wait from the event's time to the next run. */
    public static final byte DELAY = 3;

    public static final byte DEAD_REASON = 4;
    public static final byte ACTOR = 5;
    public static final byte PROGRESS = 6;
    public static final byte CUT = 7;
    public static final byte ERROR = 8;
    public static final byte RESULT = 9;
    /** Time, the number of lines left out before it, text. */
    public static final byte LOG_LINE = 10;

    private static final int HEAD_BYTES = 3;
    private static final int RUN_BYTES = Integer.BYTES + 2 * Double.BYTES;

    private EventFields() {}

    /** Returns a field with its head written, and room for its content. */
    public static ByteBuffer start(byte tag, int length) {
        return ByteBuffer.allocate(HEAD_BYTES + length).put(tag).putShort((short) length);
    }

    public static byte[] of(byte tag, byte... content) {
        return start(tag, content.length).put(content).array();
    }

    public static byte[] ofRun(State state, long runMicros) {
        return start(RUN, RUN_BYTES + state.owner().length)
                .putInt(state.failures() + 1)
                .putDouble((double) state.started())
                .putDouble((double) runMicros)
                .put(state.owner())
                .array();
    }

    /** Returns the text in UTF-8, cut between two characters if it is too long. */
    public static byte[] textWithin(String text, int maxBytes) {
        byte[] bytes = Bytes.of(text.length() > maxBytes ? text.substring(0, maxBytes + 1) : text);
        if (bytes.length <= maxBytes) {
            return bytes;
        }
        byte[] ellipsis = Bytes.of("…");
        int end = maxBytes - ellipsis.length;
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return ByteBuffer.allocate(end + ellipsis.length)
                .put(bytes, 0, end)
                .put(ellipsis)
                .array();
    }
}
