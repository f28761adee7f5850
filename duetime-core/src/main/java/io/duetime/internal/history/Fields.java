package io.duetime.internal.history;

import io.duetime.internal.support.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an event's {@link EventFields}. One that is damaged throws {@link BufferUnderflowException}. */
final class Fields {
    static final Fields NONE = new Fields(Bytes.EMPTY);

    private record Field(byte tag, byte[] content) {}

    private final List<Field> fields = new ArrayList<>();

    Fields(byte[] encoded) {
        for (ByteBuffer all = ByteBuffer.wrap(encoded); all.hasRemaining(); ) {
            fields.add(new Field(all.get(), Bytes.takeSized(all)));
        }
    }

    static byte[] rest(ByteBuffer field) {
        return Bytes.take(field, field.remaining());
    }

    static String text(ByteBuffer field) {
        return Bytes.text(rest(field));
    }

    Stream<ByteBuffer> all(byte tag) {
        return fields.stream().filter(field -> field.tag == tag).map(field -> ByteBuffer.wrap(field.content));
    }

    Optional<ByteBuffer> first(byte tag) {
        return all(tag).findFirst();
    }
}
