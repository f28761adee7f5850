package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Cron;
import io.duetime.Recurrence;
import io.duetime.TaskType;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScheduleApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;

    @Test
    void showsADescriptionInEitherLanguageAndTheNextTimes() {
        Cron cron = Cron.parse("0 30 2 * * *");
        shop.orders.schedules().put("nightly", Recurrence.cron(cron, ZoneId.of("Asia/Shanghai")), "report");

        Reply english = api.get("/api/schedules/find", "type", TYPE, "name", "nightly");
        assertThat(english.at("/recurrence/description")).isEqualTo(cron.describe(Locale.ENGLISH));
        assertThat(english.at("/nextTimes/1")).isEqualTo("2030-01-02T18:30:00Z");
        assertThat(api.get("/api/schedules", "language", "zh").at("/items/0/recurrence/description"))
                .isEqualTo(cron.describe(Locale.CHINESE));
    }

    @Test
    void pausesTriggersAndResumes() {
        shop.orders.schedules().put("a/b", Recurrence.every(Duration.ofDays(1)), "report");
        assertThat(api.post("/api/schedules/pause", "type", TYPE, "name", "a/b").at("/state"))
                .isEqualTo("paused");
        assertThat(api.post("/api/schedules/trigger", "type", TYPE, "name", "a/b")
                        .at("/outcome"))
                .isEqualTo("created");
        shop.runDue();

        Reply resumed = api.post("/api/schedules/resume", "type", TYPE, "name", "a/b");
        assertThat(resumed.at("/state")).isEqualTo("active");
        assertThat(resumed.at("/lastOutcome")).isEqualTo("completed");
        assertThat(shop.handled).containsExactly("report");
    }

    @Test
    void removes() {
        shop.orders.schedules().put("a/b", Recurrence.every(Duration.ofDays(1)), "report");

        assertThat(api.post("/api/schedules/remove", "type", TYPE, "name", "a/b")
                        .at("/outcome"))
                .isEqualTo("removed");
        assertThat(shop.orders.schedules().find("a/b")).isEmpty();
        api.post("/api/schedules/remove", "type", TYPE, "name", "a/b").isProblem(404, "no schedule");
    }

    @Test
    void pagesOfAnySizeRunAcrossTypesAndHoldEachScheduleOnce() {
        List<String> names = List.of("a1", "a2", "a3", "b1", "c1", "c2");
        for (String name : names) {
            shop.duetime
                    .queue(TaskType.of("类型." + name.charAt(0), String.class))
                    .schedules()
                    .put(name, Recurrence.fixedDelay(Duration.ofHours(1)), "p");
        }
        for (int limit = 1; limit <= names.size(); limit++) {
            Reply page = api.get("/api/schedules", "limit", limit);
            List<String> seen = new ArrayList<>(page.each("name"));
            while (page.ok().has("next")) {
                page = api.get("/api/schedules", "limit", limit, "cursor", page.at("/next"));
                assertThat(page.each("name")).hasSizeBetween(1, limit);
                seen.addAll(page.each("name"));
            }
            assertThat(seen).isEqualTo(names);
        }
    }

    @Test
    void aPauseLeavesAnEndedScheduleEnded() {
        shop.orders
                .schedules()
                .put("over", Recurrence.every(Duration.ofDays(1)).endingAt(shop.clock.instant()), "report");

        assertThat(api.post("/api/schedules/pause", "type", TYPE, "name", "over")
                        .at("/state"))
                .isEqualTo("ended");
    }
}
