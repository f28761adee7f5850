package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.duetime.Duetime;
import io.duetime.DuetimeException;
import io.duetime.Task;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class MisuseTest {
    @RegisterExtension
    static final DuetimeExtension IMPATIENT = new DuetimeExtension().runTimeout(Duration.ofMillis(300));

    @ExtendWith(DuetimeExtension.class)
    static class KitInConstructor {
        KitInConstructor(TestKit kit) {}

        @Test
        void neverStarts() {}
    }

    @Test
    void aKitCannotOutliveItsTest() {
        var failures = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(KitInConstructor.class))
                .execute()
                .allEvents()
                .failed()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow());

        assertThat(failures).singleElement().asString().contains("ask for it in a @BeforeEach");
    }

    @Test
    void aHandlerThatHangsFailsTheCall(TestKit kit, Duetime duetime) {
        TaskType<String> type = TaskType.of("hang", String.class);
        CountDownLatch release = new CountDownLatch(1);
        duetime.worker().handle(type, (text, context) -> release.await()).start();
        duetime.queue(type).schedule(Task.of("x"));

        try {
            assertThatThrownBy(kit::runDue).isInstanceOf(DuetimeException.class);
        } finally {
            release.countDown();
        }
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> TestSettings.start("2030-01-31 09:00")).hasMessageContaining("startAt");
        assertThatThrownBy(() -> IMPATIENT.runTimeout(Duration.ZERO)).hasMessageContaining("run time-out");
        assertThat(TestSettings.start(" 2030-01-31T17:00:00+08:00")).isEqualTo("2030-01-31T09:00:00Z");
    }
}
