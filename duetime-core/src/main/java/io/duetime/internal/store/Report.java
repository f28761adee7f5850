package io.duetime.internal.store;

import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;

/**
 * What a worker says of one run.
 *
 * @param runMicros how long its handler ran, or {@link Micros#NONE} if it never began or has not ended
 */
public record Report(Claim claim, Kind kind, long delayMicros, String message, long runMicros) {
    /** The letters are those of {@code lib/settle.lua}. */
    public enum Kind {
        COMPLETE('C'),
        RETRY('R'),
        SNOOZE('S'),
        RELEASE('B'),
        RENEW('N'),
        FAIL('F'),
        GIVE_UP('G'),
        UNREADABLE('U');

        private final char letter;

        Kind(char letter) {
            this.letter = letter;
        }
    }

    public static Report of(Claim claim, Kind kind) {
        return new Report(claim, kind, 0, "", Micros.NONE);
    }

    byte[] encode() {
        byte[] text = message.isEmpty() ? Bytes.EMPTY : Bytes.of(message);
        return ByteBuffer.allocate(1 + Long.BYTES + Double.BYTES + text.length)
                .put((byte) kind.letter)
                .putLong(claim.state().claim())
                .putDouble((double) delayMicros)
                .put(text)
                .array();
    }
}
