package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.test.redis.RedisProcess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.core.env.Environment;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(classes = SpringOwnRedisTest.App.class, properties = "duetime.alerts.enabled=true")
@AutoConfigureDuetimeTest(replaceRedis = false)
@DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
class SpringOwnRedisTest {
    private static RedisProcess redis;

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class App {}

    @DynamicPropertySource
    static void redis(DynamicPropertyRegistry properties) {
        redis = RedisProcess.start();
        properties.add("spring.data.redis.url", redis::address);
    }

    @AfterAll
    static void stopRedis() {
        redis.close();
    }

    @Test
    void usesTheRedisAndSettingsOfTheTest(@Autowired TestKit kit, @Autowired Environment environment) {
        kit.duetime().queue(TaskType.of("mail", String.class)).schedule(Task.of("hello"));

        try (SharedRedis onlooker = SharedRedis.at(redis.address())) {
            assertThat(onlooker.client().getKeys().getKeys())
                    .isNotEmpty()
                    .allMatch(key -> key.startsWith("duetime:test-"));
        }
        assertThat(environment.getProperty("duetime.alerts.enabled")).isEqualTo("true");
    }
}
