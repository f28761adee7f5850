package io.duetime.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** The pieces of arguments and records. Numbers are big-endian, as in the scripts' formats. */
final class Bytes {
    static final byte[] EMPTY = {};

    private Bytes() {}

    static byte[] of(String text) {
        return text.getBytes(UTF_8);
    }

    static byte[] of(long number) {
        return of(Long.toString(number));
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    static ByteBuffer putSized(ByteBuffer to, byte[] bytes) {
        return to.putShort((short) bytes.length).put(bytes);
    }

    static byte[] takeSized(ByteBuffer from) {
        return take(from, Short.toUnsignedInt(from.getShort()));
    }

    /** Checks first, since a damaged record may state any length. */
    static byte[] take(ByteBuffer from, int length) {
        if (length < 0 || length > from.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        from.get(bytes);
        return bytes;
    }

    static long takeTime(ByteBuffer from) {
        return (long) from.getDouble();
    }
}
