package io.duetime.jdbc.spring;

import io.duetime.Duetime;
import io.duetime.jdbc.Outbox;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcTemplate;

/** Defines an {@link Outbox} bean for the only or primary data source, unless the application has its own. */
@AutoConfiguration(
        afterName = {
            "io.duetime.spring.DuetimeAutoConfiguration",
            "org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration",
            "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration"
        })
@ConditionalOnClass(JdbcTemplate.class)
@ConditionalOnBean(Duetime.class)
@EnableConfigurationProperties(OutboxProperties.class)
@ImportRuntimeHints(OutboxAutoConfiguration.Hints.class)
public final class OutboxAutoConfiguration {
    OutboxAutoConfiguration() {}

    /** Never lazy, since a node that writes no rows must still sweep. */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    @ConditionalOnSingleCandidate(DataSource.class)
    @ConditionalOnProperty(name = "duetime.outbox.enabled", matchIfMissing = true)
    @DependsOnDatabaseInitialization
    Outbox duetimeOutbox(Duetime duetime, DataSource dataSource, OutboxProperties properties) {
        return properties.applyTo(SpringOutbox.builder(duetime, dataSource)).start();
    }

    static final class Hints implements RuntimeHintsRegistrar {
        @Override
        public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
            hints.resources().registerPattern("io/duetime/jdbc/*.sql");
        }
    }
}
