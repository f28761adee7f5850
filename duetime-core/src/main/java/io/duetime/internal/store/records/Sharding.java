package io.duetime.internal.store.records;

import io.duetime.Shard;
import io.duetime.internal.support.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a schedule's occurrences are split, as a field of its template. The scripts in {@code shards} read it.
 *
 * @param finalStep empty if there is none
 */
public record Sharding(int count, Optional<FinalStep> finalStep) {
    private static final byte TAG = 4;
    private static final Pattern SHARD_ID =
            Pattern.compile("~~.*~\\p{XDigit}{12}(\\p{XDigit}{3})(\\p{XDigit}{3})-\\d+", Pattern.DOTALL);

    /**
     * A task that the relay schedules after each occurrence.
     *
     * @param target the relay's name for its partition
     * @param idPrefix the occurrence's generation and number follow it
     */
    public record FinalStep(String target, String idPrefix, byte[] body) {}

    /** Returns nothing for a task that is no shard. */
    public static Optional<Shard> shardOf(String storedId) {
        Matcher id = SHARD_ID.matcher(storedId);
        return id.matches()
                ? Optional.of(Shard.of(Integer.parseInt(id.group(1), 16), Integer.parseInt(id.group(2), 16)))
                : Optional.empty();
    }

    /** Returns nothing if the template has no shards, or is damaged. */
    public static Optional<Sharding> of(byte[] template) {
        try {
            return Body.field(template, TAG).map(field -> new Sharding(field.getShort(), finalStepOf(field)));
        } catch (BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    public byte[] addTo(byte[] template) {
        byte[] step = finalStep.map(Sharding::encode).orElse(Bytes.EMPTY);
        ByteBuffer field = ByteBuffer.allocate(1 + 2 * Short.BYTES + step.length)
                .put(TAG)
                .putShort((short) (Short.BYTES + step.length))
                .putShort((short) count)
                .put(step);
        return Body.withField(template, field.array());
    }

    private static Optional<FinalStep> finalStepOf(ByteBuffer rest) {
        if (!rest.hasRemaining()) {
            return Optional.empty();
        }
        String target = Bytes.text(Bytes.takeSized(rest));
        String idPrefix = Bytes.text(Bytes.takeSized(rest));
        return Optional.of(new FinalStep(target, idPrefix, Bytes.take(rest, rest.remaining())));
    }

    private static byte[] encode(FinalStep step) {
        byte[] target = Bytes.of(step.target());
        byte[] idPrefix = Bytes.of(step.idPrefix());
        ByteBuffer all = ByteBuffer.allocate(2 * Short.BYTES + target.length + idPrefix.length + step.body().length);
        return Bytes.putSized(Bytes.putSized(all, target), idPrefix)
                .put(step.body())
                .array();
    }
}
