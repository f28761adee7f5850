package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.WorkCalendar;
import io.duetime.dashboard.internal.api.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeadApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;

    @Test
    void anIdThatDiedTwiceIsTwoTasksOfWhichOneCanBeReplayed() {
        String first = shop.dead("a", "one", "first error");
        String second = shop.dead("a", "two", "second error");
        assertThat(api.get("/api/dead/find", "type", TYPE, "key", first).at("/error"))
                .contains("first error", "\tat ");

        assertThat(api.post("/api/dead/replay", "type", TYPE, "keys", List.of(first, second, first))
                        .each("outcome"))
                .containsExactly("replayed", "exists", "not_found");
        shop.runDue();
        assertThat(shop.handled).containsExactly("one");
        assertThat(api.post("/api/dead/delete", "type", TYPE, "keys", List.of(second, first))
                        .each("outcome"))
                .containsExactly("deleted", "not_found");
    }

    @Test
    void replaysAllAndDeletesAll() {
        List.of("a", "b").forEach(id -> shop.dead(id, id, "error"));
        assertThat(api.post("/api/dead/replay-all", "type", TYPE).at("/count")).isEqualTo("2");
        shop.runDue();
        assertThat(shop.handled).containsExactlyInAnyOrder("a", "b");

        shop.dead("c", "c", "error");
        assertThat(api.post("/api/dead/delete-all", "type", TYPE).at("/count")).isEqualTo("1");
        assertThat(shop.stats().dead()).isZero();
    }

    @Test
    void hiddenPayloadsLeaveThroughNoRouteNotEvenInHeadersOrErrors() {
        assertThat(allThatCanBeRead(served)).contains("4111-secret");
        try (Served hidden = new Served(Served.HIDDEN)) {
            assertThat(allThatCanBeRead(hidden))
                    .doesNotContain("secret")
                    .contains("Caused by: java.lang.IllegalStateException", "Shop.handle(");
        }
    }

    private static String allThatCanBeRead(Served served) {
        String key = served.shop.dead("a", "4111-secret", "card 4111-secret\nsecret.Card: 4111\n\tat 4111 secret");
        served.shop.duetime.batch("a").add(Shop.ORDERS, Task.of("4111-secret")).submit();
        served.shop.runDueAndFail("card 4111-secret");
        served.shop.waiting("b", "4111-secret");
        served.shop.orders.schedules().put("nightly", Recurrence.every(Duration.ofDays(1)), "4111-secret");
        served.shop.duetime.calendars().put("nightly", WorkCalendar.mondayToFriday());
        Map<String, Object> values = Map.of("type", TYPE, "id", "a", "key", key, "name", "nightly", "state", "dead");
        served.shop
                .duetime
                .queue(TaskType.of("hooks", String.class).fairGroups())
                .schedule(Task.of("4111-secret").group("g"));
        Map<String, Object> inGroup = Map.of("type", "hooks", "group", "g");
        StringBuilder all =
                new StringBuilder(served.api.get("/api/tasks", "type", TYPE).body());
        all.append(served.api.get("/api/tasks", "type", "hooks", "group", "g").ok());
        Map<String, Object> withHistory = Chronicled.completed(served.shop, "4111-secret");
        for (Route route : served.dashboard.routes()) {
            if (route.method().equals("GET") && route.fields().stream().anyMatch(values::containsKey)) {
                all.append(served.api
                        .call(
                                route,
                                route.path().startsWith("/api/groups")
                                        ? inGroup
                                        : Chronicled.concerns(route) ? withHistory : values)
                        .ok());
            }
        }
        return all.toString();
    }
}
