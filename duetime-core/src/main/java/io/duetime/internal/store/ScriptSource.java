package io.duetime.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A script as Redis gets it. Redis has no {@code require}, so modules are inlined; and {@code KEYS.name} becomes a
 * literal {@code KEYS[n]}, which some proxies demand.
 */
record ScriptSource(String text, String sha, List<String> keyNames) {
    private static final Pattern REQUIRE = Pattern.compile("require\\(\"(\\w+)\"\\)");
    private static final Pattern KEY = Pattern.compile("KEYS\\.(\\w+)");

    /** Redis runs a script's whole text on each call, so a module is loaded only on a path that requires it. */
    private static final String LOADER = """
            local modules = { %s }
            local function require(number)
            local module = modules[number]
            if module then return module
            %s
            end
            modules[number] = module
            return module
            end
            """;

    private static final String MODULE = """
            elseif number == %d then module = (function()
            %s
            end)()
            """;

    static ScriptSource link(String name) {
        Map<String, String> modules = new LinkedHashMap<>();
        String main = read(name);
        collectModules(main, modules);
        List<String> moduleNames = List.copyOf(modules.keySet());
        String whole = REQUIRE.matcher(
                        LOADER.formatted("false, ".repeat(modules.size()), String.join("", modules.values())) + main)
                .replaceAll(module -> "require(" + (moduleNames.indexOf(module.group(1)) + 1) + ")");
        List<String> keyNames = new ArrayList<>();
        String text = KEY.matcher(whole).replaceAll(key -> {
            if (!keyNames.contains(key.group(1))) {
                keyNames.add(key.group(1));
            }
            return "KEYS[" + (keyNames.indexOf(key.group(1)) + 1) + "]";
        });
        return new ScriptSource(text, sha1(text), List.copyOf(keyNames));
    }

    private static void collectModules(String lua, Map<String, String> modules) {
        Matcher required = REQUIRE.matcher(lua);
        while (required.find()) {
            String name = required.group(1);
            if (!modules.containsKey(name)) {
                String body = read("lib/" + name);
                modules.put(name, MODULE.formatted(modules.size() + 1, body));
                collectModules(body, modules);
            }
        }
    }

    private static String read(String name) {
        try (InputStream file = Objects.requireNonNull(ScriptSource.class.getResourceAsStream(name + ".lua"), name)) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String sha1(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
