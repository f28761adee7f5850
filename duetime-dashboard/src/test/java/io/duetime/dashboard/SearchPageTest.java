package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class SearchPageTest extends PageTest {
    @Test
    void oneSearchShowsAGroupedTasksWholeTimelineWhichCanBeErased() {
        new Chronicled(shop).complete(Task.of(MARKUP).id("order-42").group("shop-7"));
        browser.signIn(served.root);

        browser.type("header input[type=search]", "order-42 " + Keys.ENTER);

        browser.sees(
                ".timeline", "Scheduled", "Attempt 1", "no answer about " + MARKUP, "asking the bank", "Completed");
        browser.sees(".timeline", "refunded <img", "2 / 2");
        assertThat(browser.findAll("main img, #injected")).isEmpty();
        browser.click("tbody a.id");
        browser.sees(".title", "Completed");
        browser.press("main", "Erase history");
        browser.press("dialog", "Erase history");
        browser.sees("main", "What cannot be known here");
        assertThat(browser.find("main").getText()).doesNotContain("refunded", "asking the bank");
    }

    @Test
    void neverSaysThatAnUnknownIdCompletedAndLeadsToAnEarlierDeath() {
        shop.dead("twice", "one", "first error");
        shop.duetime.admin().deleteDead(Shop.TYPE, shop.dead("twice", "two", "second error"));
        browser.signIn(served.root + "/#/task" + OF_TYPE + "&id=never");
        browser.sees("main", "Nothing is stored under this id", "never existed");

        browser.open("/search?id=twice");
        browser.click("tbody a.id");
        browser.sees("main", "first error");
    }

    @Test
    void aTimelineMarksWhatWasErasedAndWhatItsCapsHaveCut() {
        TaskType<String> type = TaskType.of("poll", String.class)
                .keepHistory(Duration.ofDays(1))
                .maxHistoryEvents(4);
        TaskQueue<String> queue = shop.duetime.queue(type);
        shop.duetime
                .worker()
                .handle(type, (payload, context) -> {
                    IntStream.range(0, 1000).forEach(line -> context.log("line {}", line));
                    context.result("x".repeat(20_000));
                })
                .start();
        queue.schedule(Task.of("p").id("busy").after(Duration.ofHours(1)));
        queue.eraseHistory("busy");
        IntStream.of(5, 4, 3, 2, 1, 0).forEach(minutes -> queue.reschedule("busy", Duration.ofMinutes(minutes)));
        shop.runDue();

        browser.signIn(served.root + "/#/task?type=poll&id=busy");

        browser.sees(".timeline", "The start is not recorded", "Events that a cap has removed here: 3");
        browser.sees(".timeline", "line 0", "lines left out", "line 999", "The log was shortened", "too large to keep");
    }
}
