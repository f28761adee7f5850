package io.duetime;

import java.io.IOException;
import java.lang.reflect.Type;

/** Turns payloads into bytes and back. Meant to be implemented; must be thread-safe. */
public interface PayloadCodec {
    byte[] encode(Object payload, Type type) throws IOException;

    Object decode(byte[] bytes, Type type) throws IOException;

    /** JSON that tolerates unknown fields, never names a class, and writes times as ISO text. */
    static PayloadCodec json() {
        return Jackson2Codec.STANDARD;
    }

    /** A {@code String} payload as it is, in UTF-8. */
    static PayloadCodec text() {
        return PlainCodec.TEXT;
    }

    /** A {@code byte[]} payload as it is. */
    static PayloadCodec bytes() {
        return PlainCodec.BYTES;
    }
}
