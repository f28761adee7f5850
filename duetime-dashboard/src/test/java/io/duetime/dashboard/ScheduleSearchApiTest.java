package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.TaskType;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.time.ZoneId;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ScheduleSearchApiTest {
    private static final Recurrence DAILY = Recurrence.every(Duration.ofDays(1));

    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Schedules<String> schedules = shop.orders.schedules();

    private Reply search(Object... fields) {
        return served.api.get("/api/schedules/search", fields);
    }

    @Test
    void searchesSortsAndPagesAmongThousands() {
        schedules.putAll(IntStream.range(0, 2100)
                .mapToObj(i -> Schedule.of("Tenant-" + i, Recurrence.every(Duration.ofMinutes(5000 - i)), "secret"))
                .toList());
        schedules.put("日报", Recurrence.cron("@yearly", ZoneId.of("Asia/Tokyo")), "secret");

        Reply soonest = search("sort", "next", "limit", 2);
        assertThat(soonest.each("name")).containsExactly("Tenant-2099", "Tenant-2098");
        assertThat(soonest.at("/matches") + " " + soonest.at("/complete")).isEqualTo("2101 true");
        assertThat(search("text", " ２０９９ tenant").each("name")).containsExactly("Tenant-2099");
        assertThat(search("text", "tokyo").each("name")).containsExactly("日报");
        assertThat(search("text", "secret").each("name")).isEmpty();
        assertThat(search("offset", 9000).each("name")).containsExactly("日报");
    }

    @Test
    void saysWhyAnActiveScheduleDoesNotFire() {
        schedules.put("fine", DAILY, "report");
        schedules.put("paused", DAILY, "report");
        schedules.pause("paused");
        schedules.put("ended", DAILY.endingAt(shop.clock.instant()), "report");
        shop.duetime.queue(TaskType.of("mail", String.class)).schedules().put("unhandled", DAILY, "report");

        assertThat(search("filter", "firing").each("name")).containsExactly("fine");
        assertThat(search("filter", "paused").each("name")).containsExactly("paused");
        assertThat(search("filter", "ended").each("name")).containsExactly("ended");
        assertThat(search("filter", "stalled").each("heldBy")).containsExactly("no_worker");

        shop.duetime.admin().pause(TYPE);
        assertThat(search("filter", "stalled").each("heldBy")).containsExactly("type_paused", "no_worker");
        assertThat(served.api
                        .get("/api/schedules/find", "type", TYPE, "name", "fine")
                        .at("/heldBy"))
                .isEqualTo("type_paused");
    }

    @Test
    void saysSoWhenItStopsShort() {
        for (int i = 0; i < 40; i++) {
            schedules.put("large-" + i, DAILY, "x".repeat(1 << 20));
        }
        assertThat(search("limit", 1).at("/complete")).isEqualTo("false");
    }
}
