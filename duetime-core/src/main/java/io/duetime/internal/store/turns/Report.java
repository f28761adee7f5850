package io.duetime.internal.store.turns;

import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;

/**
 * What a worker says of one run in its next turn.
 *
 * @param kind what it asks for: COMPLETED, RETRIED, SNOOZED, RELEASED, NOT_STARTED or RENEWED; LOST to count a lost
 *     worker; or the reason why the task is to die
 * @param runMicros how long its handler ran, or {@link Micros#NONE} if it never began or has not ended
 * @param notes its result, log and progress, as fields for the task's history
 * @param followUps encoded; only a completion has them, in place of a message
 */
public record Report(
        Turns.Claim claim,
        Verdict kind,
        long delayMicros,
        String message,
        long runMicros,
        byte[] notes,
        byte[] followUps) {
    public Report(Turns.Claim claim, Verdict kind, long delayMicros, String message, long runMicros) {
        this(claim, kind, delayMicros, message, runMicros, Bytes.EMPTY, Bytes.EMPTY);
    }

    public static Report of(Turns.Claim claim, Verdict kind) {
        return new Report(claim, kind, 0, "", Micros.NONE);
    }

    public Report withNotes(byte[] fields) {
        return new Report(claim, kind, delayMicros, message, runMicros, fields, followUps);
    }

    /** Returns this report unchanged unless it is a completion. */
    public Report withFollowUps(byte[] encoded) {
        return kind == Verdict.COMPLETED && encoded.length > 0
                ? new Report(claim, kind, delayMicros, message, runMicros, notes, encoded)
                : this;
    }

    public byte[] messageBytes() {
        return message.isEmpty() ? followUps : Bytes.of(message);
    }

    byte[] encode() {
        byte[] text = messageBytes();
        return ByteBuffer.allocate(1 + Long.BYTES + Double.BYTES + text.length)
                .put(kind.letter())
                .putLong(claim.state().claim())
                .putDouble((double) delayMicros)
                .put(text)
                .array();
    }
}
