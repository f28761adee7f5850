package io.duetime.internal.support;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicLong;

/** Values that no other process repeats: a counter from a random start. */
public final class Unique {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String ID_PREFIX =
            new BigInteger(80, RANDOM).setBit(80).toString(Character.MAX_RADIX) + "-";
    private static final AtomicLong IDS = new AtomicLong();
    private static final AtomicLong NUMBERS = new AtomicLong(RANDOM.nextLong());

    private Unique() {}

    public static String id() {
        return ID_PREFIX + Long.toString(IDS.incrementAndGet(), Character.MAX_RADIX);
    }

    public static long number() {
        return NUMBERS.incrementAndGet();
    }

    /** Returns twelve random hexadecimal digits. */
    public static String hex() {
        return HexFormat.of().toHexDigits(RANDOM.nextLong(), 12);
    }
}
