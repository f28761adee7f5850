package io.duetime.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.HandlerOptions;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WorkerPageTest extends PageTest {
    @Test
    void aStuckHandlerLeadsToItsStackAndItsTask() {
        try (Troubled troubled = Troubled.stuck(shop)) {
            browser.signIn(served.root);
            browser.sees(".troubles", "Stuck handler", "export");
            browser.click(".troubles a");
            browser.sees(".banner", "report-7");
            browser.press("main", "Stack trace");

            browser.sees(
                    "main",
                    troubled.worker,
                    "1 stuck",
                    String.valueOf(ProcessHandle.current().pid()),
                    "Troubled.hang(");
            browser.click(".stuck a.id");
            browser.sees("h1", "report-7");
        }
    }

    @Test
    void aLostWorkerStaysWithItsTasksWhoseLeasesAreMarkedOnceTheyExpire() {
        try (Troubled troubled = new Troubled(shop, HandlerOptions.defaults())) {
            served.api
                    .post("/api/tasks/cancel", "type", "export", "id", "report-7", "onlyWhileWaiting", true)
                    .isProblem(409, "is running");
            troubled.lose();
            browser.signIn(served.root);
            browser.press("main", "Workers lost in the last hour: 1");
            browser.sees(".subheading + .workers", troubled.worker, "Lost");
            browser.press("main", troubled.worker);
            browser.sees("tbody", "report-7", "all orders");
            assertThat(browser.find("main").getText())
                    .contains("stopped reporting")
                    .doesNotContain("Lease expired");

            shop.clock.advance(Duration.ofMinutes(7));
            browser.sees("tbody", "Lease expired");
            assertThat(served.api.get("/api/workers").each("id")).hasSize(1).doesNotContain(troubled.worker);
        }
    }
}
