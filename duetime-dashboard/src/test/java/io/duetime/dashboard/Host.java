package io.duetime.dashboard;

import io.duetime.dashboard.internal.Dashboard;
import io.duetime.dashboard.internal.api.Route;
import java.util.List;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring MVC application, with JSON settings of its own and a controller that catches all paths. */
final class Host implements AutoCloseable {
    static final String WITHOUT_SECURITY = "spring.autoconfigure.exclude="
            + String.join(
                    ",",
                    "org.springframework.boot.autoconfigure.security.servlet.SecurityAutoConfiguration",
                    "org.springframework.boot.security.autoconfigure.SecurityAutoConfiguration",
                    "org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration",
                    "org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration");

    final ConfigurableApplicationContext context;
    final String origin;

    Host(Shop shop, List<Class<?>> configurations, String... properties) {
        context = new SpringApplicationBuilder(Application.class)
                .sources(configurations.toArray(Class<?>[]::new))
                .initializers(created -> created.getBeanFactory().registerSingleton("duetime", shop.duetime))
                .properties(
                        "server.address=127.0.0.1",
                        "server.port=0",
                        "server.shutdown=immediate",
                        "spring.main.banner-mode=off",
                        "spring.jackson.property-naming-strategy=SNAKE_CASE")
                .properties(properties)
                .run();
        origin = "http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port");
    }

    List<Route> routes() {
        return context.getBean(Dashboard.class).routes();
    }

    @Override
    public void close() {
        context.close();
    }

    @EnableAutoConfiguration
    @RestController
    static class Application {
        @GetMapping("/**")
        Greeting anything() {
            return new Greeting("shop");
        }
    }

    record Greeting(String hostName) {}
}
