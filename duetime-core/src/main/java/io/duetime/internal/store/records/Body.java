package io.duetime.internal.store.records;

import io.duetime.internal.check.Checks;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The part of a task that never changes: version, flags with the priority, incarnation, expiry if flagged, tagged fields, payload.
 *
 * @param incarnation differs for each use of an id
 */
public record Body(long incarnation, long expiresAt, int priority, Map<String, String> headers, byte[] payload) {
    private static final byte VERSION = 1;
    private static final byte EXPIRES = 1;
    private static final int PRIORITY_SHIFT = 4;
    private static final byte HEADER_FIELD = 1;
    private static final int FIXED_BYTES = 12;

    /** Returns what the API calls a task's version. */
    public static String versionOf(long incarnation) {
        return HexFormat.of().toHexDigits(incarnation);
    }

    /** How the key is made must never change, or a retry after an upgrade would get another key. */
    public static String idempotencyKeyOf(String namespace, String type, String id, long incarnation) {
        String identity = String.join("\0", namespace, type, id, Long.toHexString(incarnation));
        return UUID.nameUUIDFromBytes(Bytes.of(identity)).toString();
    }

    public byte[] encode() {
        byte[] fields = headers.isEmpty() ? Bytes.EMPTY : encodeHeaders();
        boolean expires = expiresAt != Micros.NONE;
        ByteBuffer body = ByteBuffer.allocate(
                        FIXED_BYTES + (expires ? Double.BYTES : 0) + fields.length + payload.length)
                .put(VERSION)
                .put((byte) (priority << PRIORITY_SHIFT | (expires ? EXPIRES : 0)))
                .putLong(incarnation);
        if (expires) {
            body.putDouble((double) expiresAt);
        }
        return Bytes.putSized(body, fields).put(payload).array();
    }

    /** Returns null for a record that is damaged or from a later format. */
    public static @Nullable Body decode(byte[] record) {
        try {
            ByteBuffer body = ByteBuffer.wrap(record);
            if (body.get() != VERSION) {
                return null;
            }
            int flags = Byte.toUnsignedInt(body.get());
            boolean expires = (flags & EXPIRES) != 0;
            int priority = Math.min(flags >> PRIORITY_SHIFT, Checks.MAX_PRIORITY);
            long incarnation = body.getLong();
            long expiresAt = expires ? Bytes.takeTime(body) : Micros.NONE;
            Map<String, String> headers = decodeHeaders(ByteBuffer.wrap(Bytes.takeSized(body)));
            return new Body(incarnation, expiresAt, priority, headers, Bytes.take(body, body.remaining()));
        } catch (BufferUnderflowException e) {
            return null;
        }
    }

    /** For showing: an unreadable record stands as its own payload. */
    public static Body decodeOrRaw(byte[] record) {
        Body body = decode(record);
        return body != null ? body : new Body(0, Micros.NONE, 0, Map.of(), record);
    }

    /** Returns a copy of an encoded body with one more tagged field, which is given with its tag and length. */
    public static byte[] withField(byte[] record, byte[] field) {
        int at = fieldsAt(record);
        int length = Short.toUnsignedInt(ByteBuffer.wrap(record).getShort(at)) + field.length;
        return ByteBuffer.allocate(record.length + field.length)
                .put(record, 0, at)
                .putShort((short) length)
                .put(field)
                .put(record, at + Short.BYTES, record.length - at - Short.BYTES)
                .array();
    }

    public static int payloadLength(byte[] record) {
        int at = fieldsAt(record);
        return record.length
                - at
                - Short.BYTES
                - Short.toUnsignedInt(ByteBuffer.wrap(record).getShort(at));
    }

    /** Returns the content of an encoded body's first field with this tag. Throws if the fields are cut short. */
    static Optional<ByteBuffer> field(byte[] record, byte tag) {
        if (record.length < FIXED_BYTES || record[0] != VERSION || record.length < fieldsAt(record)) {
            return Optional.empty();
        }
        ByteBuffer fields =
                ByteBuffer.wrap(Bytes.takeSized(ByteBuffer.wrap(record).position(fieldsAt(record))));
        while (fields.hasRemaining()) {
            boolean isWanted = fields.get() == tag;
            byte[] content = Bytes.takeSized(fields);
            if (isWanted) {
                return Optional.of(ByteBuffer.wrap(content));
            }
        }
        return Optional.empty();
    }

    private static int fieldsAt(byte[] record) {
        return FIXED_BYTES - Short.BYTES + ((record[1] & EXPIRES) != 0 ? Double.BYTES : 0);
    }

    private byte[] encodeHeaders() {
        ByteArrayOutputStream fields = new ByteArrayOutputStream();
        headers.forEach((name, text) -> {
            byte[] key = Bytes.of(name);
            byte[] value = Bytes.of(text);
            int length = Short.BYTES + key.length + value.length;
            ByteBuffer field = ByteBuffer.allocate(3 + length).put(HEADER_FIELD).putShort((short) length);
            fields.writeBytes(Bytes.putSized(field, key).put(value).array());
        });
        return fields.toByteArray();
    }

    private static Map<String, String> decodeHeaders(ByteBuffer fields) {
        if (!fields.hasRemaining()) {
            return Map.of();
        }
        Map<String, String> headers = new LinkedHashMap<>();
        while (fields.hasRemaining()) {
            byte tag = fields.get();
            ByteBuffer field = ByteBuffer.wrap(Bytes.takeSized(fields));
            if (tag == HEADER_FIELD) {
                headers.put(Bytes.text(Bytes.takeSized(field)), Bytes.text(Bytes.take(field, field.remaining())));
            }
        }
        return Collections.unmodifiableMap(headers);
    }
}
