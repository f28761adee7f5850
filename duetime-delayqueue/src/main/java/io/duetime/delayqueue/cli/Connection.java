package io.duetime.delayqueue.cli;

import io.duetime.DuetimeException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.api.redisnode.RedisNode;
import org.redisson.api.redisnode.RedisNodes;
import org.redisson.client.RedisException;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import picocli.CommandLine.Option;

/** The options that say which Redis to use. */
final class Connection {
    private static final String DEFAULT_URL = "redis://127.0.0.1:6379";
    private static final Pattern BAD_KEY = Pattern.compile("Cannot create property=(\\S+)");

    @Option(
            names = "--redis",
            paramLabel = "URL",
            description = {
                "redis[s]://[[user]:password@]host[:port][/database], of a single server or of any node of a Cluster."
                        + " The password may also be in REDISCLI_AUTH.",
                "Default: DUETIME_REDIS_URL from the environment, or else " + DEFAULT_URL
            })
    private @Nullable String url;

    @Option(
            names = "--redisson-config",
            paramLabel = "FILE",
            description = "Redisson's YAML in place of a URL, for Sentinel, trust stores or a name mapper.")
    private @Nullable Path file;

    RedissonClient open() {
        if (file != null) {
            if (url != null) {
                throw new IllegalArgumentException("Give either --redis or --redisson-config, not both");
            }
            return connect(read(file), "the Redis of " + file);
        }
        URI uri = parse((url == null ? System.getenv().getOrDefault("DUETIME_REDIS_URL", DEFAULT_URL) : url).strip());
        String address = uri.getScheme() + "://" + uri.getHost() + ":" + (uri.getPort() < 0 ? 6379 : uri.getPort());
        Config single = lightConfig();
        logIn(single.useSingleServer(), uri)
                .setAddress(address)
                .setDatabase(
                        uri.getPath().length() > 1
                                ? Integer.parseInt(uri.getPath().substring(1))
                                : 0)
                .setRetryAttempts(1)
                .setConnectionMinimumIdleSize(1);
        RedissonClient client = connect(single, address);
        if (!isCluster(client)) {
            return client;
        }
        // A scan of one node would miss most queues.
        client.shutdown();
        Config cluster = lightConfig();
        logIn(cluster.useClusterServers(), uri)
                .addNodeAddress(address)
                .setMasterConnectionMinimumIdleSize(1)
                .setSlaveConnectionMinimumIdleSize(0);
        return connect(cluster, address);
    }

    private static boolean isCluster(RedissonClient client) {
        try {
            Map<String, String> info =
                    client.getRedisNodes(RedisNodes.SINGLE).getInstance().info(RedisNode.InfoSection.CLUSTER);
            return "1".equals(info.get("cluster_enabled"));
        } catch (RedisException e) {
            client.shutdown();
            throw new DuetimeException(
                    "Cannot ask Redis whether it is a Cluster, so use --redisson-config: " + rootCause(e), e);
        }
    }

    /** Never repeats the URL, which may hold a password. */
    private static URI parse(String text) {
        String advice = "--redis must look like redis://[[user]:password@]host[:port][/database], or rediss:// for TLS,"
                + " with special characters in the password percent-encoded";
        try {
            String full = text.contains("://") ? text : "redis://" + text;
            int colon = full.indexOf(':');
            URI uri = new URI(full.substring(0, colon).toLowerCase(Locale.ROOT) + full.substring(colon));
            if (uri.getHost() == null
                    || uri.getPort() > 65_535
                    || !uri.getScheme().matches("rediss?")
                    || !uri.getPath().matches("(/\\d{0,9})?")) {
                throw new IllegalArgumentException(advice);
            }
            return uri;
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(advice + " (" + e.getReason() + ")", e);
        }
    }

    private static Config lightConfig() {
        return new Config().setNettyThreads(2).setThreads(2);
    }

    /** Redisson 3 has only the setters that 4 deprecates. */
    @SuppressWarnings("deprecation")
    private static <T extends BaseConfig<T>> T logIn(T config, URI uri) {
        String password = System.getenv("REDISCLI_AUTH");
        if (uri.getUserInfo() != null) {
            String[] parts = uri.getUserInfo().split(":", 2);
            // As in redis-cli, a lone word is the password, unless that comes from the environment.
            if (!parts[0].isEmpty() && (parts.length == 2 || password != null)) {
                config.setUsername(parts[0]);
            }
            password = parts.length == 2 ? parts[1] : password == null ? parts[0] : password;
        }
        return password == null || password.isEmpty() ? config : config.setPassword(password);
    }

    private static Config read(Path yaml) {
        try {
            return Config.fromYAML(yaml.toFile());
        } catch (IOException | RuntimeException e) {
            // For an unknown key, the root cause is a NullPointerException that does not name it.
            String cause = BAD_KEY.matcher(String.valueOf(e.getMessage()))
                    .results()
                    .reduce((outer, inner) -> inner)
                    .map(key -> "\"" + key.group(1) + "\" is unknown or has a bad value")
                    .orElseGet(() -> rootCause(e));
            throw new IllegalArgumentException("Cannot read " + yaml + " as Redisson's YAML: " + cause, e);
        }
    }

    private static RedissonClient connect(Config config, String where) {
        try {
            return Redisson.create(config);
        } catch (RedisException e) {
            throw new DuetimeException("Cannot connect to " + where + ": " + withAdvice(rootCause(e)), e);
        }
    }

    private static String withAdvice(String cause) {
        if (cause.startsWith("NOAUTH")) {
            return cause + ". Put the password in REDISCLI_AUTH or in the URL";
        }
        return cause.equals("TimeoutException") ? "no answer. Check the port, and redis:// against rediss://" : cause;
    }

    private static String rootCause(Throwable e) {
        return e.getCause() != null
                ? rootCause(e.getCause())
                : Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName())
                        .split("\\.* (?:channel|[Cc]ommand): ", 2)[0];
    }
}
