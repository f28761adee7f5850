package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.interactions.Actions;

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

    @Test
    void aSecondClickOnRunNowDoesNotReachTheNextRow() {
        shop.waiting("first", "one");
        shop.orders.schedule(Task.of("two").id("second").after(Duration.ofHours(2)));
        shop.orders.schedule(Task.of("three").id("third").after(Duration.ofHours(3)));
        browser.signIn(served.root + "/#/tasks" + OF_TYPE);

        browser.press("tr[@data-key='first']", "Run now");
        browser.sees("#toasts", "due now", "first");
        shop.runDue();
        browser.sees("tr.gone", "first");
        new Actions(browser.driver).click().perform();

        browser.press("tr[@data-key='third']", "Run now");
        browser.sees("#toasts", "third");
        shop.runDue();
        assertThat(shop.handled).containsExactly("one", "three");
        new Actions(browser.driver).moveToElement(browser.find("h1")).perform();
        eventually(() -> assertThat(browser.findAll("tbody tr")).hasSize(1));
    }

    @Test
    void clicksOnTwoRowsBothActWhileTheFirstIsUnderWay() {
        shop.waiting("first", "one");
        shop.waiting("second", "two");
        browser.signIn(served.root + "/#/tasks" + OF_TYPE);
        browser.sees("tbody", "second");

        // In one turn of the page's event loop, so that no answer can come between the clicks.
        browser.driver.executeScript("document.querySelectorAll('[aria-label=\"Run now\"]').forEach(b => b.click())");

        browser.sees("#toasts", "first", "second");
        assertThat(shop.stats().due()).isEqualTo(2);
    }

    @Test
    void aTimeThatHasPassedOrLiesPastTheExpiryIsSaidFirst() {
        Instant due = shop.clock.instant().plus(Duration.ofMinutes(1));
        shop.orders.schedule(Task.of("one").id("first").at(due).expiresAt(due.plus(Duration.ofHours(2))));
        Instant before = shop.task("first").nextRunAt().orElseThrow();
        browser.signIn(served.root + "/#/tasks" + OF_TYPE);

        browser.press("tbody", "Reschedule");
        browser.driver.executeScript("document.querySelector('dialog [name=at]').value = '2001-01-01T08:00'");
        browser.press("dialog", "Reschedule");
        browser.sees("dialog .problem", "has passed");
        browser.press("dialog", "in 1 d");
        browser.press("dialog", "Reschedule");
        browser.sees("dialog .problem", "expires before that");
        assertThat(shop.task("first").nextRunAt()).hasValue(before);

        browser.press("dialog", "Reschedule");
        browser.sees("#toasts", "will expire");
        assertThat(browser.findAll("#toasts .good")).isEmpty();
    }

    @Test
    void aTaskThatHasTakenTheIdWhileTheDialogWasOpenIsLeftAloneAndTheRefusalIsInChinese() {
        shop.waiting("first", "old");
        browser.signIn(served.root + "/#/tasks" + OF_TYPE);
        browser.press("aside", "中文");

        browser.press("tbody", "取消任务");
        shop.orders.schedule(
                Task.of("new").id("first").after(Duration.ofHours(1)).replacing());
        browser.press("dialog", "取消任务");

        browser.sees("dialog .problem", "已被另一个任务占用");
        assertThat(shop.orders.find("first")).isPresent();
        browser.press("dialog", "返回");
        browser.press("aside", "退出登录");
        browser.sees("h1", "登录 Duetime");
    }
}
