package io.duetime.internal.store.batches;

import io.duetime.BatchState;
import io.duetime.internal.store.transport.Reply;
import io.duetime.internal.support.Micros;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A batch's record, as {@code record.lua} describes it. Absent times are {@link Micros#NONE}.
 *
 * @param need what a review must do in each share, in the words of {@code visit-share.lua}
 * @param shares the counts as of the last review
 */
public record StoredBatch(
        long key,
        String id,
        BatchState state,
        String need,
        long ticket,
        long createdAt,
        long deadline,
        long sealedAt,
        long endedAt,
        long keepFor,
        boolean awaitsReplays,
        SortedMap<Address, MemberCounts> shares,
        Map<StepKind, Step> steps) {
    static final String PURGE = "purge";

    /**
     * A final step.
     *
     * @param marks those of the features that its partition needs for it
     * @param state the letter that {@code record.lua} has for it
     */
    public record Step(Address address, String storedId, String marks, String state) {}

    static Optional<StoredBatch> read(Reply reply) {
        if (reply.isEmpty()) {
            return Optional.empty();
        }
        SortedMap<Address, MemberCounts> shares = new TreeMap<>();
        for (Reply share : reply.nested(11).nestedFrom(0)) {
            shares.put(Address.decode(share.text(0)), MemberCounts.read(share, 1));
        }
        Map<StepKind, Step> steps = new EnumMap<>(StepKind.class);
        for (Reply step : reply.nested(12).nestedFrom(0)) {
            steps.put(
                    StepKind.ofLetter(step.text(0)),
                    new Step(Address.decode(step.text(1)), step.text(2), step.text(3), step.text(4)));
        }
        return Optional.of(new StoredBatch(
                keyOf(reply.bytes(0)),
                reply.text(1),
                BatchState.valueOf(reply.text(2)),
                reply.text(3),
                reply.number(4),
                reply.number(5),
                reply.number(6),
                reply.number(7),
                reply.number(8),
                reply.number(9),
                reply.number(10) == 1,
                shares,
                steps));
    }

    static long keyOf(byte[] bytes) {
        return ByteBuffer.wrap(bytes).getLong();
    }

    static byte[] bytesOf(long key) {
        return ByteBuffer.allocate(Long.BYTES).putLong(key).array();
    }

    public boolean isSealed() {
        return sealedAt != Micros.NONE;
    }

    public boolean isExpired() {
        return need.equals(PURGE);
    }
}
