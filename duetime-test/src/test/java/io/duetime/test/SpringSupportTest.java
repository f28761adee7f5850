package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.RunInfo;
import io.duetime.ScheduleOutcome;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.spring.Recurring;
import io.duetime.spring.TaskHandler;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;

@SpringBootTest(
        classes = SpringSupportTest.App.class,
        properties = {"spring.data.redis.ssl.enabled=true", "spring.data.redis.password=of-production"})
@AutoConfigureDuetimeTest(startAt = "2030-01-01T00:00:00Z")
class SpringSupportTest {
    private static final TaskType<String> MAIL =
            TaskType.of("mail", String.class).keepCompleted(Duration.ofDays(90));
    private static final TaskType<String> NIGHTLY = TaskType.of("nightly", String.class);

    static class Jobs {
        @TaskHandler("mail")
        void mail(String text) {}

        @Recurring(name = "nightly", cron = "0 0 3 * * *")
        void nightly() {}
    }

    @SpringBootConfiguration
    @EnableAutoConfiguration
    static class App {
        @Bean
        Jobs jobs() {
            return new Jobs();
        }

        @Bean
        ApplicationRunner welcome(Duetime duetime) {
            return arguments -> duetime.queue(MAIL)
                    .schedule(Task.of("welcome").id("at-start-up").after(Duration.ofHours(1)));
        }

        // sample: test-clock-bean
        @Bean
        @Primary
        Clock testClock(TestKit kit) {
            return kit.clock();
        }
        // end sample
    }

    @RepeatedTest(3)
    void eachTestStartsFromTheStateAtStartUp(@Autowired TestKit kit, @Autowired Clock clock) {
        assertThat(clock.instant()).isEqualTo("2030-01-01T00:00:00Z");
        kit.assertTask(MAIL, "at-start-up")
                .isDueIn(Duration.ofHours(1))
                .hasPayload("welcome")
                .hasRuns();
        TaskQueue<String> mails = kit.duetime().queue(MAIL);
        assertThat(mails.schedule(Task.of("hello").id("kept")).outcome()).isEqualTo(ScheduleOutcome.CREATED);
        mails.schedule(Task.of("left over").after(Duration.ofDays(100)));

        kit.advance(Duration.ofDays(7));

        kit.assertQueue(MAIL).hasCompleted(2).hasWaiting(1);
        kit.assertQueue(NIGHTLY).hasCompleted(7);
        kit.duetime().admin().pause("nightly");
    }

    @RepeatedTest(2)
    void aTypeThatATestIntroducesWorksInTheNextOneToo(@Autowired TestKit kit) {
        TaskType<String> extra = TaskType.of("extra", String.class).partitions(3);
        try (Worker worker =
                kit.duetime().worker().handle(extra, (text, context) -> {}).start()) {
            kit.duetime().queue(extra).schedule(Task.of("x").after(Duration.ofHours(1)));
            kit.advance(Duration.ofHours(2));
        }

        assertThat(kit.duetime().admin().recentRuns("extra"))
                .map(RunInfo::lateness)
                .containsExactly(Duration.ZERO);
    }

    @Test
    void theApplicationsLoginDoesNotApplyToThePrivateRedis(@Autowired Environment environment) {
        assertThat(environment.getProperty("spring.data.redis.password")).isEmpty();
        assertThat(environment.getProperty("spring.data.redis.username")).isNull();
    }

    @Nested
    class InANestedClass {
        @Test
        void alertsAreOff(@Autowired Environment environment, @Autowired TestKit kit) {
            assertThat(environment.getProperty("duetime.alerts.enabled")).isEqualTo("false");
            kit.assertQueue(MAIL).hasWaiting(1);
        }
    }
}
