package io.duetime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.internal.check.Checks;
import java.lang.reflect.Type;

enum PlainCodec implements PayloadCodec {
    TEXT {
        @Override
        public byte[] encode(Object payload, Type type) {
            return Checks.utf8("payload", (String) payload);
        }

        @Override
        public Object decode(byte[] bytes, Type type) {
            return new String(bytes, UTF_8);
        }
    },
    BYTES {
        @Override
        public byte[] encode(Object payload, Type type) {
            return (byte[]) payload;
        }

        @Override
        public Object decode(byte[] bytes, Type type) {
            return bytes;
        }
    }
}
