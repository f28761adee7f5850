package io.duetime.server.internal.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the file's tokens. Each must be unique, since the token alone tells who calls. */
final class Tokens {
    private static final int MIN_LENGTH = 16;

    private final Map<String, String> pathByToken = new HashMap<>();

    List<String> check(String path, List<String> tokens) {
        for (String token : tokens) {
            if (token.length() < MIN_LENGTH || !token.matches("[ -~]+")) {
                throw new ConfigException(path + " must have at least " + MIN_LENGTH
                        + " characters, all ASCII; make one with: openssl rand -hex 16");
            }
            String other = pathByToken.putIfAbsent(token, path);
            if (other != null && !other.equals(path)) {
                throw new ConfigException(path + " must differ from " + other);
            }
        }
        return List.copyOf(tokens);
    }
}
