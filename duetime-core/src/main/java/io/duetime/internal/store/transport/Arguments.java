package io.duetime.internal.store.transport;

import io.duetime.internal.support.Bytes;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Puts a script's arguments into the form in which they travel. Redisson and Redis spend more on each argument than on
 * its bytes, so many small ones go as a single MessagePack array, which the script unpacks before anything else.
 */
final class Arguments {
    /** Begins each script. An envelope begins with a time, whose first byte is never that of an array. */
    static final String UNPACKING = "local ARGV = string.byte(ARGV[1]) == 0xdd and cmsgpack.unpack(ARGV[1]) or ARGV\n";

    private static final byte ARRAY = (byte) 0xdd;
    private static final byte TEXT = (byte) 0xda;
    private static final int MAX_TEXT_BYTES = 0xffff;
    private static final int MIN_COUNT = 12;

    /** Packing copies each byte once more, which outweighs the gain for arguments larger than this. */
    private static final int MAX_MEAN_BYTES = 200;

    private Arguments() {}

    static Object[] of(byte[] envelope, List<byte[]> rest) {
        int count = 1 + rest.size();
        long bytes = envelope.length;
        int longest = envelope.length;
        for (byte[] argument : rest) {
            bytes += argument.length;
            longest = Math.max(longest, argument.length);
        }
        if (count < MIN_COUNT || longest > MAX_TEXT_BYTES || bytes > (long) count * MAX_MEAN_BYTES) {
            Object[] all = new Object[count];
            all[0] = envelope;
            for (int at = 1; at < count; at++) {
                all[at] = rest.get(at - 1);
            }
            return all;
        }
        ByteBuffer packed = ByteBuffer.allocate(1 + Integer.BYTES + count * (1 + Short.BYTES) + (int) bytes)
                .put(ARRAY)
                .putInt(count);
        Bytes.putSized(packed.put(TEXT), envelope);
        for (byte[] argument : rest) {
            Bytes.putSized(packed.put(TEXT), argument);
        }
        return new Object[] {packed.array()};
    }
}
