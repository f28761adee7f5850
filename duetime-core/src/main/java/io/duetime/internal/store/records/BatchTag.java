package io.duetime.internal.store.records;

import io.duetime.internal.support.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;

/**
 * The field of a {@link Body} that names the task's batch. Scripts do not read it: they count by {@code batchLinks}.
 *
 * @param key differs for each use of the batch's id
 */
public record BatchTag(long key, boolean isMember, String id) {
    private static final byte TAG = 3;

    public static Optional<BatchTag> of(byte[] body) {
        try {
            return Body.field(body, TAG)
                    .map(field -> new BatchTag(
                            field.getLong(), field.get() == 1, Bytes.text(Bytes.take(field, field.remaining()))));
        } catch (BufferUnderflowException e) {
            return Optional.empty();
        }
    }

    /** Returns the encoded field, for {@link Body#withField}. */
    public byte[] encode() {
        byte[] text = Bytes.of(id);
        int length = Long.BYTES + 1 + text.length;
        return ByteBuffer.allocate(3 + length)
                .put(TAG)
                .putShort((short) length)
                .putLong(key)
                .put((byte) (isMember ? 1 : 0))
                .put(text)
                .array();
    }
}
