package io.duetime.dashboard.internal.standalone;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.redisson.config.Config;
import picocli.CommandLine.Option;

/** The command line's ways to name a Redis. */
final class RedisOptions {
    @Option(
            names = "--redis",
            paramLabel = "URL",
            defaultValue = "${env:DUETIME_REDIS_URL:-redis://127.0.0.1:6379}",
            description = RedisConfigs.FORM
                    + ". Default: DUETIME_REDIS_URL from the environment, or else redis://127.0.0.1:6379.")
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
        return file == null
                ? RedisConfigs.fromUrl("--redis", url, cluster)
                : RedisConfigs.fromFile("--redisson-config", file);
    }
}
