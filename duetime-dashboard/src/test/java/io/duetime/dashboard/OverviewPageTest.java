package io.duetime.dashboard;

import io.duetime.Task;
import io.duetime.TaskType;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class OverviewPageTest extends PageTest {
    @Test
    void leadsToTheLateTypeAndToTheCauseOfAnUnreadableOne() {
        shop.waiting("first", "not due");
        shop.waiting("second", "not due");
        shop.duetime
                .queue(TaskType.of("mail", String.class))
                .schedule(Task.of("due").id("held up"));
        shop.damage("broken");
        browser.signIn(served.root);

        browser.sees(".troubles", "No worker", "mail");
        browser.click(".tile:nth-child(4)");
        browser.sees("tbody", "held up");
        browser.press("*[@class='notices']", "broken");
        browser.sees(".failure", "This type cannot be read", "WRONGTYPE");
    }

    @Test
    void pausesAndLimitsAType() {
        browser.signIn(served.root + "/#/type" + OF_TYPE);

        browser.press("main", "Change limits");
        browser.type("[name=concurrency]", "2000000" + Keys.ENTER);
        browser.sees("dialog .problem", "“Runs at a time” must be a whole number from 1 to 1000000");
        browser.type("[name=rate]", "10");
        browser.type("[name=concurrency]", "3" + Keys.ENTER);
        browser.sees("main", "10 per 1 s", "An override");
        browser.press("main", "Pause");
        browser.press("dialog", "Pause");
        browser.sees(".title", "Paused");
        browser.press("main", "Resume");
        browser.sees(".title", "On time");
    }
}
