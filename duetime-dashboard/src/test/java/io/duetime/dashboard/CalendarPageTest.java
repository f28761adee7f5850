package io.duetime.dashboard;

import io.duetime.Recurrence;
import io.duetime.WorkCalendar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalendarPageTest extends PageTest {
    @Test
    void addsAMissingCalendarFromAFileAndEditsAndRemovesIt(@TempDir Path folder) throws IOException {
        String name = "<b>cn</b>";
        Path file = Files.writeString(folder.resolve("days.txt"), "2030-10-01..2030-10-03\n2030-10-12 补班");
        shop.orders
                .schedules()
                .put("daily", Recurrence.cron("@daily", ZoneOffset.UTC).onWorkdays(name), "report");
        browser.signIn(served.root + "/#/schedules");
        browser.sees("tbody", "Calendar missing", "on workdays of " + name);

        browser.press("main", "Calendars");
        browser.press("tbody", name);
        browser.press("main", "Add calendar");
        browser.find("[name=file]").sendKeys(file.toString());
        browser.press("dialog", "Save");
        browser.sees("main", "In force", "Oct 1 – Oct 3", "Oct 12", "Mon Tue Wed Thu Fri");
        browser.press("main", "Edit");
        browser.type("[name=workdays]", "2030-10-13");
        browser.press("dialog", "Save");
        browser.sees("main", "Oct 1 – Oct 3", "Oct 13");

        browser.press("main", "Remove");
        shop.clock.advance(Duration.ofSeconds(1));
        shop.duetime.calendars().put(name, WorkCalendar.mondayToFriday().holidays(List.of(LocalDate.of(2030, 5, 1))));
        browser.press("dialog", "Remove");
        browser.sees("dialog .problem", "changed this calendar meanwhile");
        browser.press("dialog", "Back");
        browser.sees("main", "May 1");
        browser.press("main", "Remove");
        browser.press("dialog", "Remove");
        browser.sees("tbody", "Calendar missing");
    }
}
