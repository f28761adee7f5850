package io.duetime.dashboard;

import static io.duetime.dashboard.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchPageTest extends PageTest {
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);

    @Test
    void aDeadMemberLeadsToItsBatchWhichCompletesOnceItIsReplayed() {
        shop.duetime
                .batch(MARKUP)
                .add(Shop.ORDERS, Task.of("good").id("good"))
                .add(Shop.ORDERS, Task.of("bad").id("bad").after(Duration.ofSeconds(1)))
                .then(MAIL, Task.of("all done").id("summary"))
                .thenAfterReplays()
                .submit();
        shop.runDue();
        shop.clock.advance(Duration.ofSeconds(1));
        shop.runDueAndFail("no such order");

        browser.signIn(served.root + "/#/task" + OF_TYPE + "&id=bad");
        browser.click(".facts a[href^='#/batch?']");
        browser.sees("main", MARKUP, "Failed", "It can still complete", "1 of 2 completed", "refused");
        assertThat(browser.findAll("main img, #injected")).isEmpty();
        browser.press("tbody", "Replay");
        browser.sees("#toasts", "Replayed");
        shop.runDue();

        browser.sees("main", "2 of 2 completed", "summary", "Waiting or running", "No worker");
    }

    @Test
    void theListSaysWhatABatchWaitsForAndOneIsCancelled() {
        shop.duetime.batch("done").add(Shop.ORDERS, Task.of("a")).submit();
        shop.runDue();
        shop.duetime
                .batch("newsletter")
                .add(MAIL, List.of(Task.of("a"), Task.of("b")))
                .submit();
        browser.signIn(served.root);

        browser.press("nav", "Batches");
        browser.sees("tr[data-key=done]", "Completed");
        browser.sees("tr[data-key=newsletter]", "0 of 2 completed", "mail", "No worker");
        browser.press("main", "Unfinished");
        eventually(() -> assertThat(browser.findAll("tbody tr")).hasSize(1));
        browser.press("tbody", "newsletter");
        browser.press("main", "Cancel batch");
        browser.press("dialog", "Cancel batch");

        browser.sees(".title", "Cancelled");
        assertThat(shop.duetime.admin().stats("mail").waiting()).isZero();
        served.api.post("/api/batches/cancel", "id", "newsletter").isProblem(409, "has ended");
        served.api.post("/api/batches/cancel", "id", "other").isProblem(404, "no batch");
    }
}
