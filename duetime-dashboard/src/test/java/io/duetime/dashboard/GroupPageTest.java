package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class GroupPageTest extends PageTest {
    @Test
    void followsAPauseByDeathToItsTaskAndManagesTheGroup() {
        String name = "订单/42&" + MARKUP;
        TaskType<String> type =
                TaskType.of("events", String.class).orderedGroups().pauseGroupOnDeath();
        TaskQueue<String> events = shop.duetime.queue(type);
        TaskGroup<String> group = events.group(name);
        shop.duetime
                .worker()
                .handle(type, (payload, context) -> {
                    throw TaskSignal.giveUp("refused");
                })
                .start();
        List.of("created", "paid", "shipped")
                .forEach(id -> events.schedule(Task.of(id).id(id).group(name)));
        events.schedule(Task.of("ungrouped").id("paid").after(Duration.ofDays(1)));
        shop.orders.schedule(Task.of("code").priority(9).after(Duration.ofSeconds(14)));
        shop.runDue();
        shop.clock.advance(Duration.ofSeconds(15));

        browser.signIn(served.root);
        browser.sees(".troubles", "Group paused by a death");
        browser.open("#/type" + OF_TYPE);
        browser.sees("main", "Due by priority", "Priority 9");
        browser.open("#/type?type=events");
        browser.sees(".tiles", "held back by their groups");
        browser.press("main", "Ordered");
        browser.sees("tbody", name, "Paused by a death", "created");
        browser.click("tbody a.name");
        browser.sees(".banner", "A task has died");
        assertThat(browser.findAll("main img, #injected")).isEmpty();
        browser.click(".banner a.id");
        browser.sees("main", "Gave up", name, "Recent runs");
        browser.press("main", "Replay");
        browser.sees(".title", "Waiting");

        browser.click(".facts a.name");
        browser.press("main", "Pause");
        browser.press("dialog", "in 1 h");
        browser.press("dialog", "Pause");
        browser.sees("main", "Paused until");
        browser.press("main", "Change limits");
        browser.type("dialog [name=rate]", "5" + Keys.ENTER);
        browser.sees("main", "5 per 1 s");
        browser.press("main", "Reset limits");
        browser.sees("main", "The workers");
        browser.click("tbody tr:nth-child(2) [aria-label='Cancel task']");
        browser.sees("dialog", "paid in group " + name);
        browser.press("dialog", "Cancel task");
        eventually(() -> assertThat(group.find("paid")).isEmpty());
        assertThat(events.find("paid")).isPresent();

        // Its due tasks are 15 s old, but all are held back.
        browser.open("#/type?type=events");
        browser.sees(".tiles", "held back by their groups");
        assertThat(browser.find(".title").getText()).doesNotContain("Late");
        browser.type("input[type=search]", "shipped" + Keys.ENTER);
        browser.type("main [name=group]", name + Keys.ENTER);
        browser.click("tbody a.name");
        browser.press("main", "Cancel all");
        events.schedule(Task.of("unseen").id("unseen").group(name));
        browser.press("dialog", "Cancel all");
        browser.sees("dialog .problem", "has grown to 3 tasks");
        group.cancel("unseen");
        browser.press("dialog", "Cancel all");
        browser.sees("main", "No waiting tasks");
        browser.press("main", "Resume");
        browser.sees(".title", "Empty");
    }

    @Test
    void aGroupWhoseTypeHasNoWorkerIsNotActive() {
        shop.duetime
                .queue(TaskType.of("hooks", String.class).fairGroups())
                .schedule(Task.of("paid").group("merchant-7"));
        browser.signIn(served.root + "/#/groups?type=hooks");
        browser.sees("tbody", "merchant-7", "No worker");
    }
}
