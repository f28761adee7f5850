package io.duetime.dashboard.internal.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.redisson.config.Config;

/** Makes Redisson's settings from a URL or a file. Each method takes the name of the setting, for messages. */
public final class RedisConfigs {
    private static final int DEFAULT_PORT = 6379;
    static final String FORM = "redis[s]://[[user]:password@]host[:port][/database]";
    // Not java.net.URI, which knows no host with an underscore, as Docker Compose makes them.
    private static final Pattern URL = Pattern.compile(
            "(?i)(rediss?)://(?:(?:([^:/]*):)?(.*)@)?([\\w.-]+|\\[[\\da-f:.]+])(?::(\\d{1,5}))?(?:/(\\d{1,5})?)?");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    private RedisConfigs() {}

    public static Config fromFile(String setting, Path file) {
        try {
            return Config.fromYAML(Files.readString(file));
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(setting + " cannot be read: " + e, e);
        }
    }

    public static Config fromUrl(String setting, String url, boolean cluster) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches() || BROKEN_ESCAPE.matcher(url).find()) {
            // The URL may hold a password, and so is not repeated.
            throw new IllegalArgumentException(setting + " must have the form " + FORM);
        }
        String address = parts.group(1).toLowerCase(Locale.ROOT) + "://" + parts.group(4) + ":"
                + Objects.requireNonNullElse(parts.group(5), DEFAULT_PORT);
        int database = Integer.parseInt(Objects.requireNonNullElse(parts.group(6), "0"));
        Config config = new Config().setUsername(decode(parts.group(2))).setPassword(decode(parts.group(3)));
        if (!cluster) {
            config.useSingleServer().setAddress(address).setDatabase(database).setConnectionMinimumIdleSize(1);
        } else if (database == 0) {
            config.useClusterServers()
                    .addNodeAddress(address)
                    .setMasterConnectionMinimumIdleSize(1)
                    .setSlaveConnectionMinimumIdleSize(1);
        } else {
            throw new IllegalArgumentException(setting + " must name no database for a cluster");
        }
        return config;
    }

    private static @Nullable String decode(@Nullable String part) {
        return part == null || part.isEmpty() ? null : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
