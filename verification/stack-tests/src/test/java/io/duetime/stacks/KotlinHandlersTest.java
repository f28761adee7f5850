package io.duetime.stacks;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.spring.DuetimeAutoConfiguration;
import io.duetime.spring.DuetimeRedis;
import io.duetime.testsupport.SharedRedis;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

class KotlinHandlersTest {
    @ParameterizedTest
    @ValueSource(classes = {SuspendingHandler.class, SuspendingSchedule.class})
    void aSuspendFunctionIsRefused(Class<?> bean) {
        try (var context = new AnnotationConfigApplicationContext()) {
            Map<String, Object> settings = Map.of("duetime.namespace", SharedRedis.namespace());
            context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
            context.registerBean(DuetimeRedis.class, () -> DuetimeRedis.of(SharedRedis.redisson()));
            context.register(DuetimeAutoConfiguration.class, bean);

            assertThatThrownBy(context::refresh).hasStackTraceContaining("must not be a suspend function");
        }
    }
}
