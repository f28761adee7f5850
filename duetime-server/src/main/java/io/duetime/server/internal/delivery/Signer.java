package io.duetime.server.internal.delivery;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Signs as Standard Webhooks specifies. That project's Java library signs only a String, which would alter a payload
 * that is not UTF-8, so this calls the JDK's HMAC itself. The tests verify with the library.
 */
final class Signer {
    private static final String ALGORITHM = "HmacSHA256";

    private Signer() {}

    /** Returns the value of {@code webhook-signature}: one signature for each key. */
    static String sign(List<byte[]> keys, String id, long timestamp, byte[] body) {
        StringJoiner signatures = new StringJoiner(" ");
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            for (byte[] key : keys) {
                mac.init(new SecretKeySpec(key, ALGORITHM));
                mac.update((id + "." + timestamp + ".").getBytes(US_ASCII));
                signatures.add("v1," + Base64.getEncoder().encodeToString(mac.doFinal(body)));
            }
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return signatures.toString();
    }
}
