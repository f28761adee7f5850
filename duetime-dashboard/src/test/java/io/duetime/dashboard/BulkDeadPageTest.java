package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.TaskInfo;
import io.duetime.TaskState;
import java.time.Duration;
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
    void deletesOnlyTheDeadOfATimeSpan() {
        shop.dead("old", "p", "error");
        shop.clock.advance(Duration.ofHours(2));
        List.of("a", "b").forEach(id -> shop.dead(id, "p", "error"));
        browser.signIn(served.root + "/#/failures");

        browser.press("main", "Last 1 h");
        browser.press("main", "Delete this span");
        browser.sees("dialog", "Delete 2 dead tasks?");
        browser.press("dialog", "Delete this span");

        browser.sees("main", "No dead task is from this time span");
        assertThat(deadIds()).containsExactly("old");
    }
}
