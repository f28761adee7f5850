package io.duetime.spring;

import io.duetime.Batches;
import io.duetime.Duetime;
import io.duetime.RunListener;
import io.duetime.TaskInterceptor;
import io.duetime.spring.internal.aot.HandlerHints;
import io.duetime.spring.internal.beans.UnservedMethods;
import io.duetime.spring.internal.connection.RedisConnector;
import io.duetime.spring.internal.json.MapperCodecs;
import io.duetime.spring.internal.settings.DuetimeProperties;
import io.duetime.spring.internal.settings.TypeProperties;
import io.duetime.spring.internal.settings.TypePropertySources;
import io.duetime.spring.internal.settings.TypeSettings;
import io.duetime.spring.internal.settings.UnknownProperties;
import io.duetime.spring.internal.settings.WorkerProperties;
import io.duetime.spring.internal.setup.SetupException;
import java.util.function.Consumer;
import org.redisson.api.RedissonClient;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.ResolvableType;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Defines the {@link Duetime}, {@link DuetimeRedis} and {@link DuetimeWorkers} beans. The first takes up all
 * {@link TaskInterceptor}, {@link RunListener} and {@link DuetimeCustomizer} beans, in their order.
 */
@AutoConfiguration
public final class DuetimeAutoConfiguration {
    DuetimeAutoConfiguration() {}

    /** Not on the public class, since the Javadoc tool of Java 17 crashes on a link to a record that has nested types. */
    @Configuration(proxyBeanMethods = false)
    @EnableConfigurationProperties({DuetimeProperties.class, WorkerProperties.class, TypeProperties.class})
    static class Properties {}

    // Looks for the client when the bean is made, not in a condition, so the order of auto-configurations is moot.
    @Bean(destroyMethod = "release")
    @Lazy
    @ConditionalOnMissingBean
    DuetimeRedis duetimeRedis(ObjectProvider<RedissonClient> clients, ApplicationContext context) {
        RedissonClient client = clients.getIfUnique();
        if (client != null) {
            return DuetimeRedis.of(client);
        }
        if (clients.stream().findAny().isPresent()) {
            throw new SetupException("there are several RedissonClient beans: "
                    + String.join(
                            ", ", BeanFactoryUtils.beanNamesForTypeIncludingAncestors(context, RedissonClient.class))
                    + ". Choose one with a bean of DuetimeRedis.of(client), or mark it @Primary");
        }
        return new DuetimeRedis(RedisConnector.connect(context), true);
    }

    @Bean
    TypeSettings duetimeTypeSettings(
            ConfigurableEnvironment environment, TypeProperties defaults, ApplicationContext context) {
        UnknownProperties.warnOf(environment);
        return new TypeSettings(new TypePropertySources(environment), defaults, MapperCodecs.of(context));
    }

    @Bean
    @ConditionalOnMissingBean
    Duetime duetime(
            DuetimeRedis redis,
            DuetimeProperties properties,
            WorkerProperties worker,
            TypeSettings types,
            ObjectProvider<TaskInterceptor> interceptors,
            ObjectProvider<RunListener> listeners,
            ObjectProvider<DuetimeCustomizer> customizers,
            ApplicationContext context) {
        Duetime.Builder builder =
                Duetime.builder(redis.client()).codec(types.json()).typeCustomizer(types);
        properties.applyTo(builder);
        if (worker.manualRuns()) {
            builder.manualRuns();
        }
        interceptors.orderedStream().forEach(builder::interceptor);
        listeners.orderedStream().forEach(builder::listener);
        customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
        // How duetime-test, which also serves applications without this starter, puts in its clock.
        context.<Consumer<Duetime.Builder>>getBeanProvider(
                        ResolvableType.forClassWithGenerics(Consumer.class, Duetime.Builder.class))
                .forEach(last -> last.accept(builder));
        return builder.build();
    }

    @Bean
    @ConditionalOnMissingBean
    Batches duetimeBatches(Duetime duetime) {
        return duetime.batches();
    }

    @Bean
    static UnservedMethods duetimeUnservedMethods() {
        return new UnservedMethods(AnnotatedMethods.FINDER);
    }

    @Bean
    static HandlerHints duetimeHandlerHints() {
        return new HandlerHints(AnnotatedMethods.FINDER);
    }

    @Bean
    WorkerLifecycle duetimeWorkers(
            Duetime duetime, WorkerProperties properties, TypeSettings types, ConfigurableApplicationContext context) {
        return new WorkerLifecycle(duetime, properties, types, context);
    }
}
