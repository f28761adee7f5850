package io.duetime.internal.batches;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** Hashes what tells members without ids apart. How it does must not change, or a repeat after an upgrade would differ. */
final class Hashes {
    private Hashes() {}

    /** Returns 16 bytes that stand for all that {@code earlier} stood for, followed by {@code next}. */
    static byte[] chain(byte[] earlier, byte[] next) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(earlier);
            return Arrays.copyOf(digest.digest(next), 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
