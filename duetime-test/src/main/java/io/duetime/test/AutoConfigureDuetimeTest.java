package io.duetime.test;

import io.duetime.Duetime;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.test.context.ContextCustomizerFactories;

/**
 * Beside {@code @SpringBootTest}: puts the application's {@link Duetime} on a private Redis, in a namespace of its own,
 * under a {@link TestKit}, which is a bean. Each test starts from the tasks, schedules and time that the first one
 * found. Alerts are off unless the test's own properties turn them on.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@ContextCustomizerFactories(SpringCustomizerFactory.class)
@ExtendWith(SpringReset.class)
public @interface AutoConfigureDuetimeTest {
    /** Where the clock starts, such as {@code 2030-01-31T09:00:00Z}. Default: the real time, in whole seconds. */
    String startAt() default "";

    /** How long the handlers of one moment may take in real time. */
    int runTimeoutSeconds() default TestSettings.RUN_TIMEOUT_SECONDS;

    /**
     * Whether {@code spring.data.redis.*} is pointed at a private Redis, or at {@code duetime.test.redis-url} if that is
     * set. Turn it off if the test brings its own, as with Testcontainers.
     */
    boolean replaceRedis() default true;
}
