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
import picocli.CommandLine.Option;

/** The command line's ways to name a Redis. */
final class RedisOptions {
    private static final int DEFAULT_PORT = 6379;
    private static final String FORM = "redis[s]://[[user]:password@]host[:port][/database]";
    // Not java.net.URI, which knows no host with an underscore, as Docker Compose makes them.
    private static final Pattern URL = Pattern.compile(
            "(?i)(rediss?)://(?:(?:([^:/]*):)?(.*)@)?([\\w.-]+|\\[[\\da-f:.]+])(?::(\\d{1,5}))?(?:/(\\d{1,5})?)?");
    private static final Pattern BROKEN_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    @Option(
            names = "--redis",
            paramLabel = "URL",
            defaultValue = "${env:DUETIME_REDIS_URL:-redis://127.0.0.1:6379}",
            description = FORM + ". Default: DUETIME_REDIS_URL from the environment, or else redis://127.0.0.1:6379.")
    String url = "";

    @Option(names = "--cluster", description = "The URL names a node of a Redis Cluster.")
    boolean cluster;

    @Option(
            names = "--redisson-config",
            paramLabel = "FILE",
            description = "A Redisson YAML file in place of the URL, as for Sentinel.")
    @Nullable
    Path file;

    Config config() {
        return file == null ? fromUrl() : fromFile(file);
    }

    private static Config fromFile(Path file) {
        try {
            return Config.fromYAML(Files.readString(file));
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException("--redisson-config cannot be read: " + e, e);
        }
    }

    private Config fromUrl() {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches() || BROKEN_ESCAPE.matcher(url).find()) {
            // The URL may hold a password, and so is not repeated.
            throw new IllegalArgumentException("--redis must have the form " + FORM);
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
            throw new IllegalArgumentException("--redis must name no database with --cluster");
        }
        return config;
    }

    private static @Nullable String decode(@Nullable String part) {
        return part == null || part.isEmpty() ? null : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
