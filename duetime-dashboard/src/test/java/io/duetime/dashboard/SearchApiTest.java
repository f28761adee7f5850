package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SearchApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;

    private Reply search(String id) {
        return served.api.get("/api/search", "id", id);
    }

    @Test
    void findsAnEarlierDeathAfterTheLaterOneIsDeleted() {
        String first = shop.dead("a", "one", "first error");
        shop.duetime.admin().deleteDead(TYPE, shop.dead("a", "two", "second error"));

        assertThat(search("a").ok().findValuesAsText("deadKey")).containsExactly(first);
        assertThat(served.api.get("/api/tasks/search", "id", "a").each("deadKey"))
                .containsExactly(first);
    }

    @Test
    void withHistoryTellsCompletedCancelledAndUnknownApartWithoutTheGroup() {
        Chronicled refunds = new Chronicled(shop);
        refunds.complete(Task.of("p").id("done").group("g"));
        refunds.queue.schedule(Task.of("p").id("dropped").group("h").after(Duration.ofHours(1)));
        assertThat(search("dropped").at("/items/0/task/state")).isEqualTo("waiting");
        refunds.queue.group("h").cancel("dropped");

        assertThat(search("done").each("group")).containsExactly("g");
        assertThat(search("done").at("/items/0/lastEvent/kind")).isEqualTo("completed");
        assertThat(search("dropped").at("/items/0/lastEvent/kind")).isEqualTo("cancelled");
        assertThat(search("never").each("id")).isEmpty();
    }

    @Test
    void withoutHistoryFindsARecentRunAndSaysWhatItCouldNotSearch() {
        TaskType<String> hooks = TaskType.of("hooks", String.class).fairGroups();
        shop.duetime.worker().handle(hooks, (payload, context) -> {}).start();
        shop.duetime.queue(hooks).schedule(Task.of("p").id("done").group("g"));
        shop.runDue();
        shop.damage("broken");

        Reply found = search("done");

        assertThat(found.at("/items/0/lastRun/outcome")).isEqualTo("completed");
        assertThat(found.ok().at("/searched/0").toString())
                .isEqualTo("{\"type\":\"hooks\",\"groupsLeftOut\":true,\"deadLeftOut\":false}");
        assertThat(found.at("/unreadable/0")).isEqualTo("broken");
    }
}
