package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.ScheduleInfo;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleEditPageTest extends PageTest {
    @Test
    void createsAScheduleWithAPreviewInItsZoneAndTheViewersAndEditsIt() {
        browser.driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Europe/London"));
        try {
            browser.signIn(served.root + "/#/schedules");
            browser.press("main", "New schedule");
            browser.type("dialog [name=name]", "nightly");
            browser.type("dialog [name=zone]", "asia/tokyo");
            browser.type("dialog [name=cron]", "0 30 2 * * *");
            browser.sees(".preview", "02:30 Asia/Tokyo", "17:30 your time");
            browser.type("dialog [name=payload]", "\"report\"");
            browser.press("dialog", "Save");
            browser.sees("main", "Next times", "02:30 Asia/Tokyo", "17:30 your time");

            browser.press("main", "Edit");
            browser.type("dialog [name=cron]", "0 0 4 * * *");
            browser.press("dialog", "Save");
            browser.sees("main", "04:00 Asia/Tokyo");
            browser.open("/schedules");
            browser.sees("tbody", "04:00 Asia/Tokyo", "19:00 your time");
        } finally {
            browser.driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", ""));
        }
        ScheduleInfo stored = shop.orders.schedules().find("nightly").orElseThrow();
        assertThat(stored.recurrence()).contains(Recurrence.cron("0 0 4 * * *", ZoneId.of("Asia/Tokyo")));
        assertThat(stored.payload()).asString().isEqualTo("\"report\"");
    }

    @Test
    void savingAnUntouchedFormChangesNothing() {
        Recurrence recurrence = Recurrence.cron("@daily", ZoneOffset.UTC)
                .startingAt(shop.clock.instant().plusMillis(1234))
                .spread(Duration.ofSeconds(90))
                .catchUp(7)
                .onWorkdays("missing");
        shop.orders.schedules().put("nightly", recurrence, "line\r\nends");
        browser.signIn(served.root + "/#/schedules");
        browser.sees("tbody", "@daily · UTC");

        browser.press("tbody", "Edit");
        browser.press("dialog", "Save");

        browser.sees("#toasts", "like this already");
    }

    @Test
    void saysWhyAScheduleDoesNotFireAndWhatOverwritesAnEdit() {
        Recurrence daily = Recurrence.every(Duration.ofDays(1));
        TaskType<String> report = TaskType.of("report", String.class);
        shop.duetime
                .worker()
                .handle(report, (payload, context) -> {})
                .declare(report, "declared", daily, "p")
                .start();
        shop.runDue();
        shop.orders.schedules().put("held", daily, "p");
        shop.orders.schedules().put("over", daily.endingAt(shop.clock.instant()), "p");
        shop.duetime.admin().pause(TYPE);
        browser.signIn(served.root + "/#/schedules");

        browser.type("main [name=text]", "over");
        eventually(() -> assertThat(browser.findAll("tbody tr")).hasSize(1));
        browser.sees("tbody", "Ended");
        assertThat(browser.findAll("tbody [aria-label=Pause]")).isEmpty();

        browser.open("/schedule" + OF_TYPE + "&name=held");
        browser.sees("main", "This schedule does not fire", "Its type is paused");
        browser.press("main", "Trigger");
        browser.sees("dialog", "waits until its type is resumed");
        browser.press("dialog", "Back");

        browser.open("/schedule?type=report&name=declared");
        browser.sees("main", "Declared in code");
        browser.press("main", "Edit");
        browser.sees("dialog", "will overwrite this edit");
    }
}
