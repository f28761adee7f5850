package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TasksPageTest extends PageTest {
    @Test
    void reschedulesRunsAndCancelsTasks() {
        shop.waiting("first", "one");
        shop.orders.schedule(Task.of("two").id("second").after(Duration.ofDays(3)));
        browser.signIn(served.root + "/#/tasks" + OF_TYPE);

        browser.press("tbody", "Reschedule");
        browser.press("dialog", "in 1 d");
        browser.press("dialog", "Reschedule");
        browser.sees("#toasts", "rescheduled");
        Instant tomorrow = shop.clock.instant().plus(Duration.ofDays(1));
        assertThat(shop.task("first").nextRunAt().orElseThrow()).isBetween(tomorrow, tomorrow.plusSeconds(120));

        browser.press("tbody", "Run now");
        browser.sees("#toasts", "due now");
        shop.runDue();
        assertThat(shop.handled).containsExactly("one");

        browser.press("tr[@data-key='second']", "Cancel task");
        browser.press("dialog", "Cancel task");
        browser.sees("main", "No waiting tasks");
        assertThat(shop.orders.find("second")).isEmpty();
    }
}
