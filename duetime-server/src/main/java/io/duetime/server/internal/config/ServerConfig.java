package io.duetime.server.internal.config;

import io.duetime.Duetime;
import io.duetime.dashboard.internal.standalone.RedisConfigs;
import io.duetime.spring.internal.monitoring.AlertProperties;
import io.duetime.spring.internal.monitoring.MonitorProperties;
import io.duetime.spring.internal.settings.DuetimeProperties;
import io.duetime.spring.internal.settings.TypeOverrides;
import io.duetime.spring.internal.setup.SetupException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The whole file, checked as far as that can be done without Redis.
 *
 * @param dashboardToken null if the dashboard is closed
 * @param metricsTokens those that may read the metrics: the dashboard's, and Prometheus's own
 */
public record ServerConfig(
        Config redis,
        DuetimeProperties duetime,
        String bind,
        int port,
        Duration shutdownGrace,
        @Nullable String dashboardToken,
        List<String> metricsTokens,
        AlertProperties alerts,
        MonitorProperties monitor,
        List<TypeConfig> types,
        List<ClientConfig> clients) {
    private static final int MAX_PORT = 65_535;
    private static final Duration LONGEST_GRACE = Duration.ofDays(1);

    record Keys(
            @Nullable String redis,
            @DefaultValue("false") boolean cluster,
            @Nullable String redissonConfig,
            @DefaultValue("127.0.0.1") String bind,
            @DefaultValue("8484") int port,
            @DefaultValue("30s") Duration shutdownGrace) {}

    record TokenKey(@Nullable String token) {}

    /** Throws a {@link ConfigException} that names the first wrong key by its path. */
    @SuppressWarnings("UnusedException") // A cause may quote a secret.
    public static ServerConfig read(Path file, Map<String, String> environment) {
        try {
            return read(YamlFile.read(file, environment), file);
        } catch (ConfigException | SetupException | IllegalArgumentException e) {
            // The starter's checks name a key as a Spring property, which here lacks the prefix.
            throw new ConfigException(String.valueOf(e.getMessage()).replaceFirst("^duetime\\.", ""));
        }
    }

    private static ServerConfig read(Section top, Path file) {
        Keys keys = top.take(Keys.class);
        DuetimeProperties duetime = top.take(DuetimeProperties.class);
        Map<String, Section> typeSections = top.section("types").sectionsByName();
        Map<String, Section> clientSections = top.section("clients").sectionsByName();
        TypeOverrides defaults = TypeConfig.readDefaults(top.section("defaults"));
        AlertProperties alerts = top.section("alerts").takeAll(AlertProperties.class);
        MonitorProperties monitor = top.section("monitor").takeAll(MonitorProperties.class);
        Tokens tokens = new Tokens();
        List<String> dashboard = token(top.section("dashboard"), tokens);
        List<String> metrics = token(top.section("metrics"), tokens);
        top.refuseTheRest();

        check(top, keys);
        tryOut(duetime, alerts);
        return new ServerConfig(
                redis(top, keys, file),
                duetime,
                keys.bind(),
                keys.port(),
                keys.shutdownGrace(),
                dashboard.isEmpty() ? null : dashboard.get(0),
                Stream.concat(dashboard.stream(), metrics.stream()).toList(),
                alerts,
                monitor,
                typeSections.entrySet().stream()
                        .map(type -> TypeConfig.read(type.getKey(), type.getValue(), defaults))
                        .toList(),
                clientSections.entrySet().stream()
                        .map(client ->
                                ClientConfig.read(client.getKey(), client.getValue(), typeSections.keySet(), tokens))
                        .toList());
    }

    private static List<String> token(Section section, Tokens tokens) {
        return tokens.check(
                section.prefix() + "token",
                Stream.ofNullable(section.takeAll(TokenKey.class).token()).toList());
    }

    private static void check(Section top, Keys keys) {
        if (keys.port() < 0 || keys.port() > MAX_PORT) {
            throw top.wrong("port", "must be from 1 to " + MAX_PORT + ", or 0 for any");
        }
        // An empty address, as from an empty variable, would mean all of them to some libraries.
        if (!keys.bind().matches("[\\w.-]+|[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*")) {
            throw top.wrong("bind", "must be an address without a port, such as 127.0.0.1 or 0.0.0.0");
        }
        if (keys.shutdownGrace().isNegative() || keys.shutdownGrace().compareTo(LONGEST_GRACE) > 0) {
            throw top.wrong("shutdown-grace", "must be from 0 to 1d");
        }
    }

    /** The builders know the limits of these values. They are never built here, so they need no real client. */
    private static void tryOut(DuetimeProperties duetime, AlertProperties alerts) {
        Object noClient = Proxy.newProxyInstance(
                RedissonClient.class.getClassLoader(),
                new Class<?>[] {RedissonClient.class},
                (proxy, method, arguments) -> {
                    throw new UnsupportedOperationException(method.getName());
                });
        duetime.applyTo(Duetime.builder((RedissonClient) noClient));
        if (!alerts.webhook().url().isBlank()) {
            var unused = alerts.webhook().toWebhook();
        }
    }

    private static Config redis(Section top, Keys keys, Path file) {
        if (keys.redissonConfig() == null) {
            return RedisConfigs.fromUrl(
                    "redis", Objects.requireNonNullElse(keys.redis(), "redis://127.0.0.1:6379"), keys.cluster());
        }
        if (keys.redis() != null || keys.cluster()) {
            throw top.wrong("redisson-config", "cannot be combined with redis or cluster");
        }
        try {
            return RedisConfigs.fromFile("redisson-config", file.resolveSibling(keys.redissonConfig()));
        } catch (IllegalArgumentException e) {
            // The parser's message quotes the lines around the mistake, which may hold Redis's password.
            throw top.wrong(
                    "redisson-config",
                    "cannot be read: "
                            + Objects.requireNonNullElse(e.getCause(), e)
                                    .getClass()
                                    .getSimpleName());
        }
    }

    @Override
    public String toString() {
        return "ServerConfig[hidden]";
    }
}
