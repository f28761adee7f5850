package io.duetime.internal.store.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duetime.internal.store.records.Feature;
import io.duetime.internal.store.records.Verdict;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A script as Redis gets it. Redis has no modules, and some proxies demand literal key numbers, so linking replaces:
 *
 * <ul>
 *   <li>{@code require("tasks.state")} by the module {@code tasks/lib/state.lua};
 *   <li>{@code plugin("tasks.order")} by the {@code lib/order.lua} of a feature in use, or else by the named module;
 *   <li>{@code plugins("ended")} by a list of the {@code lib/ended.lua} of all features in use that have one;
 *   <li>{@code KEYS.due} by {@code KEYS[n]}, and {@code VERDICT.NAME} by the letter of that {@link Verdict}.
 * </ul>
 *
 * A module may call {@code atEnd(action)} to have the action run after the script's own code.
 *
 * A call passes only the keys that the linked text names, so a plain type pays nothing for a feature.
 */
final class ScriptSource {
    private static final String FOLDER = "/io/duetime/internal/lua/";
    private static final Pattern REQUIRE = Pattern.compile("require\\(\"([\\w.]+)\"\\)");
    private static final Pattern PLUGIN = Pattern.compile("plugin\\(\"(\\w+)\\.(\\w+)\"\\)");
    private static final Pattern PLUGINS = Pattern.compile("plugins\\(\"(\\w+)\"\\)");
    private static final Pattern KEY = Pattern.compile("KEYS\\.(\\w+)");
    private static final Pattern VERDICT = Pattern.compile("VERDICT\\.(\\w+)");

    /** Redis runs a script's whole text on each call, so a module's code runs only when a path requires it. */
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
            elseif number == %s then module = (function()
            %s
            end)()
            """;

    private static final String AT_END = """
            local endings = {}
            local function atEnd(action) endings[#endings + 1] = action end
            local reply = (function()
            %s
            end)()
            for _, action in ipairs(endings) do action() end
            return reply
            """;

    /**
     * Redisson retries an error that begins with NOREPLICAS for many seconds, and hides it meanwhile. With another
     * prefix it reaches us at once. Unlike Redis's pcall, xpcall leaves all other errors as they are.
     */
    private static final String MAIN = """
            local ok, reply = xpcall(function()
            %s
            end, function(failure) return failure end)
            if ok then return reply end
            local text = type(reply) == "table" and reply.err or reply
            if string.find(text, "^NOREPLICAS") then return redis.error_reply("ERR " .. text) end
            error(reply, 0)
            """;

    private final String text;
    private final String sha;
    private final List<String> keyNames;

    private ScriptSource(String text, List<String> keyNames) {
        this.text = text;
        this.sha = sha1(text);
        this.keyNames = keyNames;
    }

    static ScriptSource link(String path, Set<Feature> features) {
        Map<String, String> modules = new LinkedHashMap<>();
        String main = read(path, features);
        collectModules(main, features, modules);
        List<String> moduleNames = List.copyOf(modules.keySet());
        String whole = REQUIRE.matcher(
                        LOADER.formatted("false, ".repeat(modules.size()), String.join("", modules.values()))
                                + MAIN.formatted(main))
                .replaceAll(module -> "require(" + (moduleNames.indexOf(module.group(1)) + 1) + ")");
        whole = Arguments.UNPACKING + (whole.contains("atEnd(") ? AT_END.formatted(whole) : whole);
        whole = VERDICT.matcher(whole)
                .replaceAll(name -> "\"" + (char) Verdict.valueOf(name.group(1)).letter() + "\"");
        List<String> keyNames =
                KEY.matcher(whole).results().map(key -> key.group(1)).distinct().toList();
        return new ScriptSource(
                KEY.matcher(whole).replaceAll(key -> "KEYS[" + (keyNames.indexOf(key.group(1)) + 1) + "]"), keyNames);
    }

    String text() {
        return text;
    }

    String sha() {
        return sha;
    }

    List<String> keyNames() {
        return keyNames;
    }

    private static void collectModules(String lua, Set<Feature> features, Map<String, String> modules) {
        Matcher required = REQUIRE.matcher(lua);
        while (required.find()) {
            String name = required.group(1);
            if (!modules.containsKey(name)) {
                String body = read(pathOf(name), features);
                modules.put(name, MODULE.formatted(modules.size() + 1, body));
                collectModules(body, features, modules);
            }
        }
    }

    /** Returns a file with its plug-ins turned into plain requires. */
    private static String read(String path, Set<Feature> features) {
        String lua;
        try (InputStream file =
                Objects.requireNonNull(ScriptSource.class.getResourceAsStream(FOLDER + path + ".lua"), path)) {
            lua = new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        lua = PLUGIN.matcher(lua)
                .replaceAll(plugin -> requiresOf(plugin.group(2), features)
                        .reduce(require(plugin.group(1) + "." + plugin.group(2)), (earlier, later) -> later));
        return PLUGINS.matcher(lua)
                .replaceAll(all -> requiresOf(all.group(1), features).collect(Collectors.joining(", ", "{", "}")));
    }

    private static Stream<String> requiresOf(String module, Set<Feature> features) {
        return features.stream()
                .map(feature -> feature.folder() + "." + module)
                .filter(name -> ScriptSource.class.getResource(FOLDER + pathOf(name) + ".lua") != null)
                .map(ScriptSource::require);
    }

    private static String require(String module) {
        return "require(\"" + module + "\")";
    }

    private static String pathOf(String module) {
        return module.replace(".", "/lib/");
    }

    private static String sha1(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
