package io.duetime.server.internal.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where a type's tasks and deaths are posted, and how.
 *
 * @param url null if the tasks are left to Java workers
 * @param keys each of them signs every request
 * @param headers sent with every request; the names ignore case
 */
public record Receiver(
        @Nullable URI url,
        @Nullable URI deadUrl,
        List<byte[]> keys,
        Map<String, String> headers,
        Duration maxRetryAfter) {
    private static final String SECRET_PREFIX = "whsec_";
    private static final int MIN_KEY_BYTES = 24;
    private static final int MAX_PORT = 65_535;
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(365);
    // Not URI.getHost, which knows no host with an underscore, as Docker Compose makes them.
    private static final Pattern ORIGIN =
            Pattern.compile("(?i)https?://(?:[\\w.-]+|\\[[\\da-f:.]+])(?::([1-9]\\d{0,4}))?(?=$|[/?#])");
    private static final Pattern OWN_HEADER = Pattern.compile(
            "(?i)(webhook|duetime)-.*|trace(parent|state)|host|connection|content-length|transfer-encoding|upgrade|expect");

    record Keys(
            @Nullable String url,
            @Nullable String deadUrl,
            @DefaultValue List<String> secret,
            @DefaultValue Map<String, String> headers,
            @DefaultValue("1h") Duration maxRetryAfter) {}

    static Receiver read(Section section, Keys keys) {
        boolean posts = keys.url() != null || keys.deadUrl() != null;
        if (posts && keys.secret().isEmpty()) {
            throw section.wrong("secret", "is missing; make one with: echo whsec_$(openssl rand -base64 32)");
        }
        if (!posts && !(keys.secret().isEmpty() && keys.headers().isEmpty())) {
            throw section.wrong("url", "is missing, though there is a secret or a header for it");
        }
        if (keys.maxRetryAfter().isNegative() || keys.maxRetryAfter().compareTo(LONGEST_RETRY_AFTER) > 0) {
            throw section.wrong("max-retry-after", "must be from 0 to 365d");
        }
        return new Receiver(
                url(section, "url", keys.url()),
                url(section, "dead-url", keys.deadUrl()),
                keys.secret().stream().map(secret -> key(section, secret)).toList(),
                headers(section, keys.headers()),
                keys.maxRetryAfter());
    }

    @SuppressWarnings("UnusedException") // Its message quotes the URL, which may hold a secret.
    private static @Nullable URI url(Section section, String name, @Nullable String text) {
        if (text == null) {
            return null;
        }
        Matcher origin = ORIGIN.matcher(text);
        if (!origin.lookingAt() || (origin.group(1) != null && Integer.parseInt(origin.group(1)) > MAX_PORT)) {
            throw section.wrong(
                    name, "must have the form http[s]://host[:port][/path]. A password belongs under headers");
        }
        try {
            return new URI(new URI(text).toASCIIString());
        } catch (URISyntaxException e) {
            throw section.wrong(name, "is no URL: " + e.getReason() + " at position " + (e.getIndex() + 1));
        }
    }

    @SuppressWarnings("UnusedException") // Its message names a character of the secret.
    private static byte[] key(Section section, String secret) {
        ConfigException wrong = section.wrong(
                "secret",
                "must be whsec_ and at least " + MIN_KEY_BYTES
                        + " bytes in Base64; make one with: echo whsec_$(openssl rand -base64 32)");
        try {
            byte[] key = Base64.getDecoder()
                    .decode(secret.startsWith(SECRET_PREFIX) ? secret.substring(SECRET_PREFIX.length()) : secret);
            if (key.length < MIN_KEY_BYTES) {
                throw wrong;
            }
            return key;
        } catch (IllegalArgumentException e) {
            throw wrong;
        }
    }

    private static Map<String, String> headers(Section section, Map<String, String> written) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        written.forEach((name, value) -> {
            if (!name.matches("[\\w.-]+") || !value.matches("[ -~]+")) {
                throw section.wrong(
                        "headers." + name,
                        "must have a name of letters, digits and dashes, and one line of ASCII as its value");
            } else if (OWN_HEADER.matcher(name).matches()) {
                throw section.wrong("headers." + name, "is set by the server itself");
            } else if (headers.put(name, value) != null) {
                throw section.wrong("headers." + name, "is given twice");
            }
        });
        return Collections.unmodifiableMap(headers);
    }

    @Override
    public String toString() {
        return "Receiver[hidden]";
    }
}
