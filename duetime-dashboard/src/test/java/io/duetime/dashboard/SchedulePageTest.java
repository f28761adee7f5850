package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SchedulePageTest extends PageTest {
    @Test
    void triggersAndRemovesASchedule() {
        shop.orders.schedules().put("nightly", Recurrence.every(Duration.ofMinutes(90)), "report");
        browser.signIn(served.root + "/#/schedules");

        browser.sees("tbody", "Every 1 h 30 min");
        browser.press("tbody", "Trigger");
        browser.press("dialog", "Trigger");
        browser.sees("#toasts", "An occurrence is due now");
        shop.runDue();
        assertThat(shop.handled).containsExactly("report");

        browser.press("tbody", "nightly");
        browser.press("main", "Remove");
        browser.press("dialog", "Remove");
        browser.sees("main", "No schedules");
    }
}
