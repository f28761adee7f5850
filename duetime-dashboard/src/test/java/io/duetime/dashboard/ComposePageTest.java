package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComposePageTest extends PageTest {
    @Test
    void schedulesATaskInAGroupUnlessItsIdIsTaken() {
        TaskQueue<String> hooks =
                shop.duetime.queue(TaskType.of("hooks", String.class).fairGroups());
        hooks.schedule(Task.of("first").id("taken").group("g"));
        browser.signIn(served.root + "/#/tasks?type=hooks");

        browser.press("main", "Schedule a task");
        browser.type("dialog [name=group]", "g");
        browser.type("dialog [name=id]", "taken");
        browser.type("dialog [name=payload]", "\"paid\"");
        browser.press("dialog", "in 1 h");
        browser.click("dialog summary");
        browser.type("dialog details textarea", "tenant： 7\n\nurl: http://a");
        browser.press("dialog", "Schedule");
        browser.sees("dialog .problem", "A task with this id exists");
        browser.type("dialog [name=id]", "free ");
        browser.press("dialog", "Schedule");
        browser.sees("h1", "free");

        TaskInfo task = hooks.group("g").find("free").orElseThrow();
        assertThat(task.payload()).asString().isEqualTo("\"paid\"");
        assertThat(task.headers()).isEqualTo(Map.of("tenant", "7", "url", "http://a"));
        assertThat(task.dueAt()).isAfter(shop.clock.instant().plus(Duration.ofMinutes(59)));
    }

    @Test
    void schedulesACorrectedCopyOfADeadTask() {
        shop.dead("order-1", "{\"id\":9007199254740993,\"qty\":-1}", "negative");
        browser.signIn(served.root + "/#/task" + OF_TYPE + "&id=order-1");

        browser.press("main", "Correct and run");
        browser.type("dialog [name=payload]", "{\"id\":9007199254740993,\"qty\":1");
        browser.press("dialog", "Schedule");
        browser.sees("dialog .problem", "not valid JSON");
        browser.find("dialog [name=payload]").sendKeys("}");
        browser.click("dialog [name=deleteDead]");
        browser.press("dialog", "Schedule");
        browser.sees(".title", "Waiting");

        assertThat(shop.task("order-1").headers()).containsKey("tenant");
        eventually(() -> assertThat(shop.stats().dead()).isZero());
        shop.runDue();
        assertThat(shop.handled).containsExactly("{\"id\":9007199254740993,\"qty\":1}");
    }
}
