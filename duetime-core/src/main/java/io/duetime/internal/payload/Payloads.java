package io.duetime.internal.payload;

import io.duetime.DuetimeException;
import io.duetime.TaskType;
import io.duetime.internal.check.Checks;
import java.io.IOException;

/** Applies a type's codec. */
public final class Payloads {
    private Payloads() {}

    public static <T> byte[] encode(TaskType<T> type, T payload) {
        byte[] bytes;
        try {
            bytes = type.codec().orElseThrow().encode(payload, type.payloadType());
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new IllegalArgumentException(
                    "The payload of " + payload.getClass() + " for type " + Checks.quote(type.name())
                            + " cannot be encoded: " + e.getMessage(),
                    e);
        }
        if (bytes.length > Checks.MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException("The payload for type " + Checks.quote(type.name()) + " takes "
                    + bytes.length + " bytes, over the limit of " + Checks.MAX_PAYLOAD_BYTES);
        }
        return bytes;
    }

    @SuppressWarnings("unchecked") // The codec is given the type, and a primitive one has no cast.
    public static <T> T decode(TaskType<T> type, byte[] bytes) {
        try {
            return (T) Checks.notNull("payload", type.codec().orElseThrow().decode(bytes, type.payloadType()));
        } catch (IOException | RuntimeException e) {
            throw new DuetimeException(
                    "The payload cannot be read as " + type.payloadType().getTypeName() + ": " + e.getMessage(), e);
        }
    }
}
