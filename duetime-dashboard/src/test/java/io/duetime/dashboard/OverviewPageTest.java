package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.List;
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
        browser.sees(".tile:nth-child(6)", "≥ 0", "without the unreadable types");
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

    @Test
    void failingRunsAPauseWithABacklogAndComingWorkWithoutAWorkerAreAllTrouble() {
        shop.dead("a", "payload", "error");
        shop.duetime
                .queue(TaskType.of("later", String.class))
                .schedule(Task.of("x").after(Duration.ofDays(1)));
        shop.duetime.queue(TaskType.of("held", String.class)).schedule(Task.of("x"));
        shop.duetime.admin().pause("held");
        shop.duetime.admin().pause("paused and empty");
        browser.signIn(served.root);

        browser.sees(
                ".troubles", "Failing", TYPE, "No worker for coming work", "later", "Paused, with a backlog", "held");
        assertThat(browser.find("main").getText()).doesNotContain("On time");
        assertThat(browser.findAll(".troubles a")).hasSize(3);
        browser.click(".troubles a:last-child");
        browser.sees(".banner", "1 of 1 failed");
    }

    @Test
    void fallingDueCountsSchedulesAndATypeShowsItsDeadHandler() {
        shop.duetime.worker().onDead(Shop.ORDERS, dead -> {}).start();
        shop.dead("a", "payload", "error");
        shop.orders.schedules().put("hourly", Recurrence.every(Duration.ofHours(1)), "report");
        browser.signIn(served.root + "/#/type" + OF_TYPE);

        browser.sees(".caption", "Schedules", "counts once");
        browser.sees(".columns", "Dead handler", "Handled\n1");
    }

    @Test
    void theTicksOfALatenessAxisAreWholeOrHalfUnits() {
        browser.signIn(served.root);
        Object uneven = browser.driver.executeAsyncScript("""
                const done = arguments[0];
                Promise.all([import('./assets/parts/chart.js'), import('./assets/format.js')]).then(([chart, format]) =>
                  done(chart.DURATION_STEPS.flatMap((step) => [1, 2, 3, 4].map((n) => format.duration(n * step)))
                    .filter((tick) => /\\.[^5]/.test(tick))));
                """);
        assertThat(uneven).isEqualTo(List.of());
    }

    @Test
    void aFollowUpThatItsTargetRefusesIsTrouble() {
        TaskType<String> first = TaskType.of("first", String.class);
        TaskType<String> target = TaskType.of("target", String.class).partitions(1);
        shop.duetime.queue(target).schedule(Task.of("makes the type"));
        String bodies = SharedRedis.server()
                .call("KEYS", "duetime:" + shop.duetime.namespace() + ":target:*:bodies")
                .texts()
                .get(0);
        SharedRedis.server().call("SET", bodies, "no hash");
        shop.duetime
                .worker()
                .handle(first, (text, context) -> context.followWith(target, Task.of("next")))
                .start();
        shop.duetime.queue(first).schedule(Task.of("start"));
        shop.runDue();
        shop.clock.advance(Duration.ofMinutes(2));

        browser.signIn(served.root + "/#/type?type=first");
        browser.sees(".banner", "Messages held up");
        browser.sees(".columns", "Not yet delivered\n1");
    }
}
