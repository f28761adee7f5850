package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Limits;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskType;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskApiTest {
    static final List<String> AWKWARD_IDS =
            List.of("a/b", "..", "../x.json", "100%", "%2F", "a+b c ", "?#&=;", "订单😀", "back\\slash\"", "line\nbreak");

    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;

    static void assertAnyIdWorks(Client api) {
        for (String id : AWKWARD_IDS) {
            assertThat(api.post("/api/tasks", "type", TYPE, "id", id, "payloadText", id, "afterMillis", 1000)
                            .at("/outcome"))
                    .isEqualTo("created");
            assertThat(api.get("/api/tasks/find", "type", TYPE, "id", id).at("/payload/text"))
                    .isEqualTo(id);
            assertThat(api.get("/api/tasks/search", "id", id).each("type")).containsExactly(TYPE);
            assertThat(api.post("/api/tasks/cancel", "type", TYPE, "id", id).at("/outcome"))
                    .isEqualTo("cancelled");
            api.get("/api/tasks/find", "type", TYPE, "id", id).isProblem(404, "no task");
        }
    }

    @Test
    void idsMayHoldAnyCharacter() {
        assertAnyIdWorks(api);
    }

    @Test
    void aDamagedTypeHidesNoOther() {
        shop.waiting("a", "payload");
        shop.damage("broken");

        Reply types = api.get("/api/types");
        assertThat(types.each("name")).containsExactly(TYPE);
        assertThat(types.at("/unreadable/0")).isEqualTo("broken");
        assertThat(api.get("/api/forecast").at("/counts/0")).isEqualTo("1");
        assertThat(api.get("/api/tasks/search", "id", "a").each("type")).containsExactly(TYPE);
        api.get("/api/forecast", "type", "broken").isProblem(503, "WRONGTYPE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"id\": 9007199254740993, \"price\":1.10,\n\"e\":1e400, \"z\":-0.0}",
                "9223372036854775807",
                "\"\\u8ba2 单😀\"",
                "[ ]",
                "false"
            })
    void aJsonPayloadIsStoredAndShownExactlyAsItWasWritten(String json) {
        for (String after : List.of("}", " , \"afterMillis\":0}")) {
            String id = api.send(
                            "POST",
                            "/api/tasks",
                            "{\"type\":\"" + TYPE + "\",\"headers\":{\"payload\":\"no\"},\"payload\" : " + json + after)
                    .at("/id");
            assertThat(new String(shop.task(id).payload(), UTF_8)).isEqualTo(json);
            assertThat(api.get("/api/tasks/find", "type", TYPE, "id", id).at("/payload/text"))
                    .isEqualTo(json);
        }
    }

    @Test
    void theLargestBinaryPayloadGoesInAndComesOutAndListsShowItsStart() {
        byte[] bytes = new byte[1024 * 1024];
        new Random(1).nextBytes(bytes);
        String base64 = Base64.getEncoder().encodeToString(bytes);
        api.post("/api/tasks", "type", TYPE, "id", "big", "payloadBase64", base64)
                .ok();

        assertThat(api.get("/api/tasks/find", "type", TYPE, "id", "big").at("/payload/base64"))
                .isEqualTo(base64);
        Reply list = api.get("/api/tasks", "type", TYPE);
        assertThat(list.at("/items/0/payload/cut")).isEqualTo("true");
        assertThat(list.body()).hasSizeLessThan(1000);
    }

    @Test
    void schedulesWithTimeExpiryHeadersAndReplacement() {
        shop.waiting("a", "old");
        assertThat(api.post("/api/tasks", "type", TYPE, "id", "a", "payloadText", "new")
                        .at("/outcome"))
                .isEqualTo("exists");
        assertThat(api.post(
                                "/api/tasks",
                                "type",
                                TYPE,
                                "id",
                                "a",
                                "payloadText",
                                "new",
                                "replacing",
                                true,
                                "at",
                                "2030-01-02 08:00+08:00",
                                "expiresAt",
                                "2030-01-03T00:00:00Z",
                                "headers",
                                Map.of("tenant", "north"))
                        .at("/outcome"))
                .isEqualTo("replaced");

        TaskInfo task = shop.task("a");
        assertThat(task.dueAt()).isEqualTo("2030-01-02T00:00:00Z");
        assertThat(task.expiresAt()).contains(Instant.parse("2030-01-03T00:00:00Z"));
        assertThat(task.headers()).isEqualTo(Map.of("tenant", "north"));
    }

    @Test
    void reschedulesAndRunsNow() {
        shop.waiting("a", "first");
        api.post("/api/tasks/reschedule", "type", TYPE, "id", "a", "afterMillis", 1500)
                .ok();
        assertThat(shop.task("a").nextRunAt()).contains(shop.clock.instant().plusMillis(1500));

        api.post("/api/tasks/run-now", "type", TYPE, "id", "a").ok();
        shop.runDue();
        assertThat(shop.handled).containsExactly("first");
        assertThat(api.get("/api/tasks", "type", TYPE, "state", "Completed").each("id"))
                .containsExactly("a");
        assertThat(api.get("/api/runs").each("outcome")).containsExactly("completed");
        api.post("/api/tasks/run-now", "type", TYPE, "id", "a").isProblem(404, "no waiting task \"a\"");
    }

    @Test
    void pagesThroughWaitingTasksByTime() {
        IntStream.range(0, 5)
                .forEach(i -> shop.orders.schedule(Task.of("p").id("t" + i).after(Duration.ofMinutes(10 - i))));
        Reply first = api.get("/api/tasks", "type", TYPE, "limit", 3);
        Reply second = api.get("/api/tasks", "type", TYPE, "limit", 3, "cursor", first.at("/next"));

        assertThat(first.each("id")).containsExactly("t4", "t3", "t2");
        assertThat(second.each("id")).containsExactly("t1", "t0");
        assertThat(second.ok().has("next")).isFalse();
    }

    @Test
    void theForecastAddsUpAllTypes() {
        shop.orders.schedule(Task.of("p").after(Duration.ofMinutes(90)));
        shop.duetime
                .queue(TaskType.of("other", String.class))
                .scheduleAll(List.of(
                        Task.of("p").after(Duration.ofMinutes(30)), Task.of("p").after(Duration.ofMinutes(100))));

        assertThat(api.get("/api/forecast", "steps", 3).ok().get("counts")).hasToString("[1,2,0]");
        assertThat(api.get("/api/forecast", "steps", 3, "type", TYPE).ok().get("counts"))
                .hasToString("[0,1,0]");
    }

    @Test
    void pausesAndLimitsAType() {
        api.post("/api/types/pause", "type", TYPE).ok();
        api.post("/api/types/set-limits", "type", TYPE, "rate", 10, "ratePeriodMillis", 2000, "concurrency", 3)
                .ok();
        assertThat(shop.stats().isPaused()).isTrue();
        assertThat(shop.stats().limits())
                .isEqualTo(Limits.none().rate(10, Duration.ofSeconds(2)).concurrency(3));

        api.post("/api/types/resume", "type", TYPE).ok();
        api.post("/api/types/reset-limits", "type", TYPE).ok();
        assertThat(shop.stats().isPaused()).isFalse();
        assertThat(shop.stats().hasLimitsOverride()).isFalse();
    }

    @Test
    void anActionWithAVersionLeavesAnotherTaskOfThatIdAlone() {
        served.shop.waiting("a", "old");
        String old = served.api.get("/api/tasks/find", "type", TYPE, "id", "a").at("/version");
        served.shop.orders.schedule(
                Task.of("new").id("a").after(Duration.ofHours(1)).replacing());

        served.api
                .post("/api/tasks/run-now", "type", TYPE, "id", "a", "version", old)
                .isProblem(409, "another task");
        served.api
                .post("/api/tasks/reschedule", "type", TYPE, "id", "a", "version", old, "afterMillis", 0)
                .isProblem(409, "another task");
        served.api
                .post("/api/tasks/cancel", "type", TYPE, "id", "a", "version", old)
                .isProblem(409, "another task");

        assertThat(served.shop.stats().due()).isZero();
        String current = served.shop.task("a").version();
        assertThat(served.api
                        .post("/api/tasks/cancel", "type", TYPE, "id", "a", "version", current)
                        .at("/outcome"))
                .isEqualTo("cancelled");
    }
}
