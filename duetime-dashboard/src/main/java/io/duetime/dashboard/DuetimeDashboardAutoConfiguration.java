package io.duetime.dashboard;

import io.duetime.Duetime;
import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.Settings;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.auth.HostGuard;
import io.duetime.dashboard.internal.auth.TokenGuard;
import java.time.Clock;
import java.util.Map;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.handler.SimpleUrlHandlerMapping;

/**
 * Mounts the dashboard of the application's {@link Duetime} bean when {@code duetime.dashboard.enabled} is true. It
 * adds one handler mapping, and leaves the application's views, JSON and security as they are.
 */
@AutoConfiguration(afterName = "io.duetime.spring.DuetimeAutoConfiguration")
@ConditionalOnProperty(prefix = DashboardProperties.PREFIX, name = "enabled", havingValue = "true")
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(HandlerMapping.class)
@ConditionalOnBean(Duetime.class)
@EnableConfigurationProperties(DashboardProperties.class)
public final class DuetimeDashboardAutoConfiguration {
    /** Before the application's controllers, one of which may catch all paths. */
    private static final int ORDER = -10;

    DuetimeDashboardAutoConfiguration() {}

    @Bean
    @Lazy(false)
    Dashboard duetimeDashboard(Duetime duetime, DashboardProperties properties, BeanFactory beans) {
        Settings settings = new Settings(properties.readOnly(), properties.hidePayloads(), properties.sampleInterval());
        return new Dashboard(duetime, guard(properties, beans), settings);
    }

    // Not a servlet of its own: a second servlet changes how Spring Security 6 reads the application's rules.
    @Bean
    HandlerMapping duetimeDashboardHandlerMapping(Dashboard dashboard, DashboardProperties properties) {
        String root = properties.root();
        return new SimpleUrlHandlerMapping(Map.of(root + "/**", new SpringMvcAdapter(dashboard, root)), ORDER);
    }

    private static Guard guard(DashboardProperties properties, BeanFactory beans) {
        boolean hasToken = !properties.token().isBlank();
        if (properties.auth() == DashboardProperties.Auth.TOKEN) {
            if (!hasToken) {
                throw new IllegalStateException("The dashboard is enabled and nothing protects it: set"
                        + " duetime.dashboard.token, or hand over with duetime.dashboard.auth=spring-security");
            }
            return new TokenGuard("duetime.dashboard.token", properties.token(), Clock.systemUTC());
        }
        if (hasToken) {
            throw new IllegalStateException(
                    "duetime.dashboard.token has no effect with duetime.dashboard.auth=spring-security: remove one of them");
        }
        if (!beans.containsBean("springSecurityFilterChain")) {
            throw new IllegalStateException(
                    "duetime.dashboard.auth is spring-security, but Spring Security does not filter this application's requests");
        }
        return new HostGuard();
    }
}
