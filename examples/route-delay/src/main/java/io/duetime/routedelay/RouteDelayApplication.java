package io.duetime.routedelay;

import io.duetime.routedelay.analysis.FleetTraffic;
import io.duetime.routedelay.analysis.Thresholds;
import io.duetime.routedelay.analysis.TrafficSource;
import io.duetime.routedelay.fleet.Fleet;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** The same application runs in the workers and, with no worker of its own, in the JVM that leads the replay. */
@SpringBootApplication(proxyBeanMethods = false)
class RouteDelayApplication {
    static ConfigurableApplicationContext start(Settings settings, Fleet fleet, Map<String, Object> role) {
        Map<String, Object> properties = new HashMap<>(role);
        properties.put("spring.data.redis.url", settings.redis());
        properties.put("duetime.namespace", settings.namespace());
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("replay", properties));

        SpringApplication application = new SpringApplication(RouteDelayApplication.class);
        application.setEnvironment(environment);
        application.addInitializers(context -> {
            context.getBeanFactory().registerSingleton("fleet", fleet);
            context.getBeanFactory().registerSingleton("thresholds", settings.thresholds());
        });
        return application.run();
    }

    @Bean
    TrafficSource traffic(Fleet fleet, Thresholds thresholds) {
        return new FleetTraffic(fleet.trips(), thresholds);
    }
}
