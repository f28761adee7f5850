package io.duetime.internal.support;

import io.duetime.PayloadCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** JSON for the store's own records. */
public final class Json {
    private Json() {}

    public static byte[] encode(Object value) {
        try {
            return PayloadCodec.json().encode(value, value.getClass());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns nothing for a record that is damaged. */
    public static <T> Optional<T> decode(byte[] json, Class<T> type) {
        try {
            return Optional.ofNullable(type.cast(PayloadCodec.json().decode(json, type)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
