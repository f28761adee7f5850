package io.duetime.internal.store.batches;

import io.duetime.BatchCounts;
import io.duetime.internal.store.transport.Reply;
import java.nio.ByteBuffer;

public record MemberCounts(long total, long completed, long dead, long cancelled) implements BatchCounts {
    public static final MemberCounts NONE = new MemberCounts(0, 0, 0, 0);

    static MemberCounts read(Reply reply, int at) {
        return new MemberCounts(reply.number(at), reply.number(at + 1), reply.number(at + 2), reply.number(at + 3));
    }

    public MemberCounts plus(MemberCounts other) {
        return new MemberCounts(
                total + other.total, completed + other.completed, dead + other.dead, cancelled + other.cancelled);
    }

    /** If a share has fewer members than it once had, a failover has lost some. They must not pass for completed. */
    MemberCounts withLostAsCancelled(MemberCounts lastKnown) {
        long lost = Math.max(0, lastKnown.total - total);
        return plus(new MemberCounts(lost, 0, 0, lost));
    }

    byte[] encode() {
        return ByteBuffer.allocate(4 * Double.BYTES)
                .putDouble((double) total)
                .putDouble((double) completed)
                .putDouble((double) dead)
                .putDouble((double) cancelled)
                .array();
    }
}
