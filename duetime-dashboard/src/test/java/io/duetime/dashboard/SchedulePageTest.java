package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.TaskType;
import io.duetime.Worker;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulePageTest extends PageTest {
    private static final Recurrence HOURLY = Recurrence.every(Duration.ofHours(1));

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

    @Test
    void saysThatAScheduleIsOverdueOrphanedOrAheadOfTheClock() {
        TaskType<String> report = TaskType.of("report", String.class);
        Worker declarer = shop.duetime
                .worker()
                .handle(report, (payload, context) -> {})
                .declare(report, "declared", HOURLY, "p")
                .start();
        shop.runDue();
        declarer.close();
        shop.orders.schedules().put("hourly", HOURLY, "p");
        shop.clock.advance(Duration.ofHours(3));

        browser.signIn(served.root + "/#/schedule?type=report&name=declared");
        browser.sees("main", "does not fire", "no live worker does now");
        browser.open("/schedule" + OF_TYPE + "&name=hourly");
        browser.sees("main", "Overdue", "no worker has fired it");

        shop.runDue();
        shop.clock.set(shop.clock.instant().minus(Duration.ofHours(2)));
        browser.sees("main", "Clock went back", "until the clock catches up");
    }

    @Test
    void aLargeSearchIsRepeatedOnlyWhenAskedForAndSaysHowOldItIs() {
        shop.orders
                .schedules()
                .putAll(IntStream.range(0, 600)
                        .mapToObj(i -> Schedule.of("s" + i, HOURLY, "p"))
                        .toList());
        browser.signIn(served.root + "/#/schedules");
        browser.sees("main", "does not refresh by itself", "600");

        shop.clock.advance(Duration.ofHours(3));
        long polls = browser.requestsTo("types");
        eventually(() -> assertThat(browser.requestsTo("types")).isGreaterThan(polls + 2));

        assertThat(browser.requestsTo("schedules/search")).isOne();
        assertThat(browser.find("tbody").getText()).doesNotContain("Overdue");
        browser.press("main", "Refresh");
        browser.sees("tbody", "Overdue");
    }
}
