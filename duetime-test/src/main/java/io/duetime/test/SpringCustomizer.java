package io.duetime.test;

import io.duetime.Duetime;
import io.duetime.test.redis.RedisProcess;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.MergedContextConfiguration;
import org.springframework.test.context.support.TestPropertySourceUtils;
import org.springframework.util.ClassUtils;

/** Prepares a test's application context. A record, since tests with equal settings share a context. */
record SpringCustomizer(AutoConfigureDuetimeTest settings) implements ContextCustomizer {
    private static final String ALERTS = "duetime.alerts.enabled";
    private static final String REDIS = "spring.data.redis.";

    /** The starter applies each bean of this kind to its builder. */
    private record TakeOver(TestKit kit, String namespace) implements Consumer<Duetime.Builder> {
        @Override
        public void accept(Duetime.Builder builder) {
            kit.takeOver(builder).namespace(namespace);
        }
    }

    @Override
    public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration merged) {
        ConfigurableListableBeanFactory beans = context.getBeanFactory();
        TestKit kit = new TestKit(
                TestSettings.start(settings.startAt()),
                TestSettings.runTimeout(Duration.ofSeconds(settings.runTimeoutSeconds())),
                self -> beans.getBean(Duetime.class));
        String namespace = TestNamespace.newName();
        beans.registerSingleton("duetimeTestKit", kit);
        beans.registerSingleton("duetimeTestTakeOver", new TakeOver(kit, namespace));
        beans.registerSingleton("duetimeTestSnapshot", new Snapshot(kit, namespace, () -> client(beans)));

        Map<String, Object> properties = new HashMap<>(Map.of("duetime.namespace", namespace));
        if (settings.replaceRedis()) {
            properties.putAll(redisProperties(URI.create(redisUrl(context)), context.getEnvironment()));
        }
        PropertySource<?> inlined = context.getEnvironment()
                .getPropertySources()
                .get(TestPropertySourceUtils.INLINED_PROPERTIES_PROPERTY_SOURCE_NAME);
        if (inlined == null || !inlined.containsProperty(ALERTS)) {
            // A jump of the clock would otherwise reach the application's real webhook.
            properties.put(ALERTS, false);
        }
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("duetimeTest", properties));
    }

    /** Sets the single values too, for a client that the application builds from them. */
    private static Map<String, Object> redisProperties(URI url, Environment application) {
        Map<String, Object> properties = new HashMap<>(Map.of(
                REDIS + "url", url.toString(),
                REDIS + "host", String.valueOf(url.getHost()),
                REDIS + "port", url.getPort() < 0 ? 6379 : url.getPort(),
                REDIS + "ssl.enabled", "rediss".equalsIgnoreCase(url.getScheme())));
        String login = Objects.requireNonNullElse(url.getUserInfo(), "");
        int colon = login.indexOf(':');
        Map.of(
                        REDIS + "username",
                        login.substring(0, Math.max(0, colon)),
                        REDIS + "password",
                        login.substring(colon + 1))
                .forEach((name, value) -> {
                    if (!value.isEmpty() || application.containsProperty(name)) {
                        properties.put(name, value);
                    }
                });
        return properties;
    }

    /** By name, since this module lies below the starter and also serves those who have none. */
    private static RedissonClient client(ConfigurableListableBeanFactory beans) {
        try {
            Class<?> holder = ClassUtils.forName("io.duetime.spring.DuetimeRedis", beans.getBeanClassLoader());
            return (RedissonClient) holder.getMethod("client").invoke(beans.getBean(holder));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("@AutoConfigureDuetimeTest needs duetime-spring-boot-starter", e);
        }
    }

    private static String redisUrl(ConfigurableApplicationContext context) {
        String given = context.getEnvironment().getProperty(TestSettings.REDIS_URL, "");
        if (!given.isBlank()) {
            return given.strip();
        }
        RedisProcess process = TestSettings.startRedis();
        // Registered first, so that it ends last.
        ((DefaultSingletonBeanRegistry) context.getBeanFactory())
                .registerDisposableBean("duetimeTestRedis", process::close);
        return process.address();
    }
}
