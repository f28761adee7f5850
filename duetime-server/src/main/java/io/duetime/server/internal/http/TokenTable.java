package io.duetime.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.dashboard.internal.http.Request;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/** Finds whose bearer token a request has. It looks up digests, so that its time tells nothing of a token. */
final class TokenTable<T> {
    private static final String BEARER = "Bearer ";

    private final Map<String, T> byDigest = new HashMap<>();

    void put(String token, T owner) {
        byDigest.put(digest(token), owner);
    }

    Optional<T> ownerOf(Request request) {
        String header = request.header("Authorization");
        return header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? Optional.ofNullable(
                        byDigest.get(digest(header.substring(BEARER.length()).strip())))
                : Optional.empty();
    }

    private static String digest(String token) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
