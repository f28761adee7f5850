package io.duetime.internal.store;

import java.util.Arrays;
import java.util.List;

/**
 * One change within a write, which a script answers with one letter.
 *
 * @param routingKey picks the partition
 * @param arguments the first of which names what is changed
 */
record Item(String routingKey, List<byte[]> arguments) {
    static Item ofTask(String id, byte[]... more) {
        return of(Routing.keyOf(id), id, more);
    }

    static Item of(String routingKey, String subject, byte[]... more) {
        byte[][] arguments = new byte[more.length + 1][];
        arguments[0] = Bytes.of(subject);
        System.arraycopy(more, 0, arguments, 1, more.length);
        return new Item(routingKey, Arrays.asList(arguments));
    }

    int bytes() {
        int bytes = 0;
        for (byte[] argument : arguments) {
            bytes += argument.length;
        }
        return bytes;
    }
}
