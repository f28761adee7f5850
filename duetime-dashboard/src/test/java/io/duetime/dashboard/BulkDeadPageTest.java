package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.TaskInfo;
import io.duetime.TaskState;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkDeadPageTest extends PageTest {
    private List<String> deadIds() {
        return shop.duetime.admin().list(TYPE, TaskState.DEAD, null, 100).items().stream()
                .map(TaskInfo::id)
                .toList();
    }

    @Test
    void deleteAllAndReplayAllTouchOnlyWhatTheirDialogsCounted() {
        shop.dead("a", "a", "error");
        browser.signIn(served.root + "/#/dead");

        browser.press("main", "Delete all");
        browser.sees("dialog", "Delete this dead task?");
        List.of("b", "c").forEach(id -> shop.dead(id, id, "error"));
        browser.press("dialog", "Delete all");
        browser.sees("#toasts", "Deleted: 1");
        assertThat(deadIds()).containsExactly("c", "b");

        browser.press("main", "Replay all");
        browser.sees("dialog", "Replay 2 dead tasks?");
        shop.dead("d", "d", "error");
        browser.press("dialog", "Replay all");
        browser.sees("#toasts", "Replayed: 2");
        assertThat(deadIds()).containsExactly("d");
    }

    @Test
    void replaysOneKindAtAPaceStopsAndGoesOn() {
        IntStream.range(0, 60).forEach(i -> shop.dead("t" + i, "p", "no order " + i));
        shop.dead("other", "p", MARKUP);
        browser.signIn(served.root + "/#/dead");
        browser.press("main", "By error");
        browser.sees("tbody", "no order #", "60", MARKUP);

        browser.press("tbody", "Replay");
        browser.sees("dialog", "Replay 60 dead tasks?");
        browser.click("dialog option[value='1']");
        browser.press("dialog", "Replay");
        eventually(() -> assertThat(deadIds()).doesNotContain("t0"));
        browser.press("dialog", "Stop");
        browser.sees("dialog", "Stopped after");
        browser.sees("dialog", "Stopped after " + shop.stats().waiting() + " of 60");
        assertThat(deadIds()).contains("t59");

        browser.click("dialog option[value='0']");
        browser.press("dialog", "Go on");
        browser.sees("#toasts", "Replayed: 60");
        assertThat(deadIds()).containsExactly("other");

        browser.open("/audit");
        browser.sees("tbody", "Replay dead tasks", "t0");
    }

    @Test
    void keepsTicksAndShowsCurrentRowsAndNeverAnEmptyLastPage() {
        IntStream.range(0, 52).forEach(i -> shop.dead("t" + i, "p", "error"));
        browser.signIn(served.root + "/#/dead");

        browser.click("input[aria-label=t51]");
        // Rows hold still while the pointer is on one of their controls.
        browser.click("h1");
        shop.duetime.admin().deleteDead(TYPE, shop.task("t50").deadKey().orElseThrow());
        eventually(() -> assertThat(browser.findAll("input[aria-label=t50]")).isEmpty());
        browser.press("tbody", "t49");
        browser.sees("h1", "t49");
        browser.driver.navigate().back();
        eventually(() ->
                assertThat(browser.find("input[aria-label=t51]").isSelected()).isTrue());

        browser.press("main", "Next page");
        browser.sees(".toolbar", "1 selected, 1 of them not on this page");
        browser.press("tbody", "Replay");
        browser.sees("tbody", "t51");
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
        eventually(() -> assertThat(deadIds()).isEmpty());
        shop.runDue();
        assertThat(shop.handled).containsExactly("{\"id\":9007199254740993,\"qty\":1}");
    }
}
