package io.duetime.spring.observability;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.spring.observability.DuetimeAlert.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.redisson.api.RScript;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.springframework.core.io.ClassPathResource;

/** The alerts' states in Redis. Of the instances that see the same change, the one that stores it announces it. */
final class AlertLedger {
    private static final String SWAP = script("swap-alert.lua");

    private final RedissonClient redisson;
    private final String key;

    AlertLedger(RedissonClient redisson, String namespace) {
        this.redisson = redisson;
        this.key = "duetime:" + encode(namespace) + ":+alerts:states";
    }

    static String field(Kind kind, String type) {
        return kind + ":" + encode(type);
    }

    /** May read a replica. A stale state only makes the swap fail. */
    Map<String, String> readAll() {
        return redisson.<String, String>getMap(key, StringCodec.INSTANCE).readAllMap();
    }

    boolean swap(String field, String seen, AlertState next) {
        // The mark tells this call's own resend from another instance that came to the same state.
        String marked = next.format() + " " + UUID.randomUUID();
        Long stored = redisson.getScript(StringCodec.INSTANCE)
                .eval(key, RScript.Mode.READ_WRITE, SWAP, RScript.ReturnType.VALUE, List.of(key), field, seen, marked);
        return stored == 1;
    }

    private static String encode(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    private static String script(String name) {
        try {
            return new ClassPathResource(name, AlertLedger.class).getContentAsString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
