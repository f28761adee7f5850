package io.duetime.dashboard;

import static io.duetime.dashboard.Chronicled.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HistoryApiTest {
    private static final Object[] TASK = {"type", TYPE, "group", "shop-7", "id", "order-42"};

    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Client api = served.api;
    final Chronicled refunds = new Chronicled(served.shop);

    @Test
    void givesEachAttemptAndTheResultUntilTheyAreErased() {
        refunds.complete(Task.of("card").id("order-42").group("shop-7"));

        Reply history = api.get("/api/tasks/history", TASK);
        assertThat(history.ok().findValuesAsText("kind")).containsExactly("scheduled", "retried", "completed");
        assertThat(history.at("/events/1/error")).contains("no answer about card");
        assertThat(history.at("/events/1/run/log/0/text")).isEqualTo("asking the bank for card");
        assertThat(history.at("/events/2/run/progress/done")).isEqualTo("2");
        assertThat(api.get("/api/tasks/result", TASK).at("/text")).isEqualTo("\"refunded card\"");

        assertThat(api.post("/api/tasks/erase-history", TASK).at("/outcome")).isEqualTo("erased");
        assertThat(api.get("/api/tasks/history", TASK).ok().get("events")).isEmpty();
        api.get("/api/tasks/result", TASK).isProblem(404, "no result");
    }

    @Test
    void saysThatATypeKeepsNoHistory() {
        assertThat(api.get("/api/tasks/history", "type", Shop.TYPE, "id", "a").at("/kept"))
                .isEqualTo("false");
        api.get("/api/tasks/result", "type", Shop.TYPE, "id", "a").isProblem(409, "keeps no history");
    }

    @Test
    void actionsNameThePersonWhoIsSignedIn() {
        api.post("/api/tasks", "type", TYPE, "group", "shop-7", "id", "order-42", "payload", 1, "afterMillis", 5000)
                .ok();
        api.post("/api/tasks/run-now", TASK).ok();
        api.post("/api/groups/cancel-all", "type", TYPE, "group", "shop-7").ok();

        String person = api.get("/api/audit").at("/items/0/actor");
        assertThat(refunds.queue.group("shop-7").history("order-42").events())
                .map(TaskEvent::actor)
                .hasSize(3)
                .containsOnly(Optional.of(person));
    }

    @Test
    void listsASchedulesLastOccurrencesWithOutcomeAndDuration() {
        refunds.queue.schedules().put("nightly", Recurrence.every(Duration.ofDays(1)), "all");
        refunds.queue.schedules().trigger("nightly");
        refunds.runTwice();
        refunds.queue.schedules().trigger("nightly");

        Reply last = api.get("/api/schedules/occurrences", "type", TYPE, "name", "nightly");

        assertThat(last.ok().findValuesAsText("kind")).containsExactly("scheduled", "completed");
        assertThat(last.ok().at("/items/1/latest/run/runTimeMillis").isNumber()).isTrue();
    }

    @Test
    void hiddenPayloadsCoverResultsLogsAndErrors() {
        try (Served hidden = new Served(Served.HIDDEN)) {
            new Chronicled(hidden.shop)
                    .complete(Task.of("secret").id("order-42").group("shop-7"));

            assertThat(hidden.api.get("/api/tasks/history", TASK).body())
                    .contains("java.io.IOException", "\"logLines\":1")
                    .doesNotContain("secret");
            assertThat(hidden.api.get("/api/tasks/result", TASK).ok().toString())
                    .doesNotContain("secret");
            assertThat(hidden.api.get("/api/search", "id", "order-42").body())
                    .contains("completed")
                    .doesNotContain("secret");
        }
    }
}
