package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.Duetime;
import io.duetime.Limits;
import io.duetime.PayloadCodec;
import io.duetime.Recurrence;
import io.duetime.ScheduleInfo;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import io.duetime.Worker;
import io.duetime.dashboard.Client.Reply;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.testsupport.LeastAcl;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Groups, priorities and debounce, with no more than the least ACL. */
class GroupApiTest {
    private static final String GROUP = "商户/7 & 100%";
    private static final TaskType<String> HOOKS =
            TaskType.of("hooks", String.class).codec(PayloadCodec.text()).fairGroups();

    @AutoClose
    static final LeastAcl REDIS = LeastAcl.start("+srem");

    @AutoClose
    final Served served = new Served(new Shop(Duetime.builder(REDIS.client())), Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;
    final TaskQueue<String> hooks = shop.duetime.queue(HOOKS);
    final TaskGroup<String> group = hooks.group(GROUP);

    @AfterEach
    void nothingWasDenied() {
        assertThat(REDIS.denied()).isEmpty();
    }

    @Test
    void everyRouteThatTakesAGroupAnswersAsDescribed() {
        Map<String, Object> values = Map.of(
                "type",
                "hooks",
                "group",
                GROUP,
                "id",
                "waiting",
                "name",
                "nightly",
                "payload",
                "text",
                "afterMillis",
                60_000,
                "concurrency",
                5);
        TaskType<String> withHistory = HOOKS.keepHistory(Duration.ofDays(1));
        shop.duetime.queue(withHistory).schedule(Task.of("payload").group(GROUP).id("done"));
        Worker worker = shop.duetime
                .worker()
                .handle(withHistory, (text, context) -> context.result("sent"))
                .start();
        shop.duetime.runDue(Duration.ofMinutes(1));
        worker.close();
        List<Route> routes = served.dashboard.routes().stream()
                .filter(route -> route.fields().contains("group"))
                .toList();

        assertThat(routes).isNotEmpty().allSatisfy(route -> {
            hooks.schedule(Task.of("payload").group(GROUP).id("waiting"));
            group.schedules().put("nightly", Recurrence.every(Duration.ofDays(1)), "report");
            Reply reply = route.path().equals("/api/tasks/result")
                    ? get(route.path(), "id", "done")
                    : api.call(route, values);
            reply.ok();
        });
    }

    @Test
    void anActionOnAGroupedTaskLeavesTheUngroupedOneOfItsId() {
        Task<String> later = Task.of("plain").id("1").after(Duration.ofHours(1));
        hooks.schedule(later);
        Instant dueAt = hooks.find("1").orElseThrow().dueAt();
        post("/api/tasks", "id", "1", "payloadText", "grouped", "afterMillis", 5000, "priority", 7)
                .ok();

        Reply found = get("/api/tasks/find", "id", "1");
        assertThat(Stream.of("/group", "/priority", "/payload/text").map(found::at))
                .containsExactly(GROUP, "7", "grouped");
        assertThat(api.get("/api/tasks/find", "type", "hooks", "id", "1").ok().fieldNames())
                .toIterable()
                .doesNotContain("group", "priority", "blockedBy");
        assertThat(api.get("/api/tasks/search", "id", "1", "group", GROUP).each("group"))
                .containsExactly(GROUP);
        assertThat(api.get("/api/tasks/search", "id", "1").each("group")).containsExactly("");

        Instant now = shop.clock.instant();
        post("/api/tasks/reschedule", "id", "1", "afterMillis", 9000).ok();
        assertThat(group.find("1").flatMap(TaskInfo::nextRunAt)).contains(now.plusSeconds(9));
        post("/api/tasks/reschedule", "id", "1", "at", now.plusSeconds(3).toString())
                .ok();
        assertThat(group.find("1").flatMap(TaskInfo::nextRunAt)).contains(now.plusSeconds(3));
        post("/api/tasks/run-now", "id", "1").ok();
        assertThat(group.counts().due()).isOne();
        post("/api/tasks/cancel", "id", "1").ok();
        assertThat(group.find("1")).isEmpty();

        post("/api/tasks/cancel", "id", "1").isProblem(404, "task");
        api.post("/api/tasks/cancel", "type", "hooks", "group", "", "id", "1").isProblem(400, "group");
        assertThat(hooks.find("1").flatMap(TaskInfo::nextRunAt)).contains(dueAt);
    }

    @Test
    void anActionOnAGroupedScheduleLeavesTheUngroupedOneOfItsName() {
        hooks.schedules().put("daily", Recurrence.every(Duration.ofDays(1)), "plain");
        group.schedules().put("daily", Recurrence.every(Duration.ofDays(1)), "grouped");
        assertThat(api.get("/api/schedules", "type", "hooks").each("group")).containsExactlyInAnyOrder("", GROUP);

        Reply paused = post("/api/schedules/pause", "name", "daily");
        assertThat(Stream.of("/state", "/payload/text").map(paused::at)).containsExactly("paused", "grouped");
        post("/api/schedules/trigger", "name", "daily").ok();
        String occurrence = get("/api/schedules/find", "name", "daily").at("/unfinishedId");
        assertThat(get("/api/tasks/find", "id", occurrence).at("/schedule")).isEqualTo("daily");
        post("/api/schedules/remove", "name", "daily").ok();
        post("/api/schedules/remove", "name", "daily").isProblem(404, "schedule");

        ScheduleInfo plain = hooks.schedules().find("daily").orElseThrow();
        assertThat(plain.state()).isEqualTo(ScheduleInfo.State.ACTIVE);
        assertThat(plain.occurrences()).isZero();
    }

    @Test
    void pausesLimitsListsAndEmptiesAGroup() {
        List.of("a", "b", "c").forEach(id -> hooks.schedule(Task.of(id).id(id).group(GROUP)));
        hooks.schedule(Task.of("other").group("another"));

        assertThat(post("/api/groups/pause").ok().has("pausedUntil")).isFalse();
        Instant end = shop.clock.instant().plusSeconds(60);
        assertThat(post("/api/groups/pause", "forMillis", 60_000).at("/pausedUntil"))
                .isEqualTo(end.toString());
        assertThat(post("/api/groups/pause", "until", end.plusSeconds(1).toString())
                        .at("/pausedUntil"))
                .isEqualTo(end.plusSeconds(1).toString());

        Reply first = api.get("/api/groups", "type", "hooks", "limit", 1);
        assertThat(Stream.of("name", "blockedBy", "due").flatMap(field -> first.each(field).stream()))
                .containsExactly(GROUP, "paused", "3");
        assertThat(api.get("/api/groups", "type", "hooks", "cursor", first.at("/next"))
                        .each("name"))
                .containsExactly("another");
        Reply tasks = get("/api/tasks", "limit", 2);
        assertThat(tasks.each("blockedBy")).containsExactly("paused", "paused");
        assertThat(get("/api/tasks", "cursor", tasks.at("/next")).each("id")).containsExactly("c");
        assertThat(api.get("/api/tasks", "type", "hooks").each("blockedBy"))
                .containsExactlyInAnyOrder("paused", "paused", "paused", "");
        assertThat(api.get("/api/types", "type", "hooks").ok().at("/items/0/groups"))
                .hasToString("{\"order\":\"fair\",\"count\":2,\"paused\":1,\"pausedByDeath\":0}");
        assertThat(post("/api/groups/resume").at("/paused")).isEqualTo("false");

        assertThat(post("/api/groups/set-limits", "rate", 5, "ratePeriodMillis", 1000, "concurrency", 2)
                        .at("/limits/overridden"))
                .isEqualTo("true");
        assertThat(group.counts().limits())
                .isEqualTo(Limits.none().rate(5, Duration.ofSeconds(1)).concurrency(2));
        assertThat(post("/api/groups/reset-limits").at("/limits/overridden")).isEqualTo("false");

        assertThat(post("/api/groups/cancel-all").at("/count")).isEqualTo("3");
        assertThat(shop.duetime.admin().stats("hooks").waiting()).isOne();
    }

    @Test
    void aPauseByDeathLeadsToTheDeadTaskWhoseReplayEndsIt() {
        TaskType<String> events =
                TaskType.of("events", String.class).orderedGroups().pauseGroupOnDeath();
        shop.duetime
                .worker()
                .handle(events, (payload, context) -> {
                    throw TaskSignal.giveUp("refused");
                })
                .start();
        List.of("created", "paid")
                .forEach(id ->
                        shop.duetime.queue(events).schedule(Task.of(id).id(id).group(GROUP)));
        shop.runDue();

        Reply stalled = api.get("/api/groups/find", "type", "events", "group", GROUP);
        assertThat(stalled.at("/blockedBy")).isEqualTo("paused_by_death");
        assertThat(api.get("/api/runs", "type", "events").each("group")).containsExactly(GROUP);
        assertThat(api.get("/api/tasks", "type", "events", "state", "dead").each("group"))
                .containsExactly(GROUP);
        String key = api.get("/api/tasks/find", "type", "events", "group", GROUP, "id", stalled.at("/pausedByDeathOf"))
                .at("/deadKey");
        api.post("/api/dead/replay", "type", "events", "keys", List.of(key)).ok();

        assertThat(api.get("/api/types", "type", "events").at("/items/0/groups/pausedByDeath"))
                .isEqualTo("0");
        assertThat(api.get("/api/tasks", "type", "events", "group", GROUP).each("id"))
                .containsExactly("created", "paid");
    }

    @Test
    void debouncesAndCountsDueTasksByPriority() {
        assertThat(api.get("/api/types", "type", TYPE).ok().at("/items/0").fieldNames())
                .toIterable()
                .doesNotContain("groups", "dueByPriority");
        Instant start = shop.clock.instant();
        for (String outcome : List.of("created", "replaced")) {
            Reply reply = api.post(
                    "/api/tasks",
                    "type",
                    TYPE,
                    "id",
                    "doc",
                    "payloadText",
                    outcome,
                    "priority",
                    9,
                    "quietMillis",
                    2000,
                    "longestWaitMillis",
                    3000);
            assertThat(reply.at("/outcome")).isEqualTo(outcome);
            shop.clock.advance(Duration.ofMillis(1500));
        }

        assertThat(shop.task("doc").nextRunAt()).contains(start.plusSeconds(3));
        JsonNode due = api.get("/api/types", "type", TYPE).ok().at("/items/0/dueByPriority");
        assertThat(List.of(due.get("9").asInt(), due.get("1").asInt())).containsExactly(1, 0);
    }

    @Test
    void refusesWhatMakesNoSenseByName() {
        hooks.schedule(Task.of("payload"));
        api.post("/api/tasks", "type", TYPE, "group", GROUP, "payload", 1).isProblem(400, "has no groups");
        api.post("/api/groups/pause", "type", TYPE, "group", GROUP).isProblem(400, "has no groups");
        api.post("/api/groups/cancel-all", "type", "hooks").isProblem(400, "group is missing");
        post("/api/groups/pause", "forMillis", 1, "until", "2030-01-01T00:00:00Z")
                .isProblem(400, "only one");
        get("/api/tasks", "state", "dead").isProblem(400, "waiting tasks of a group");
        post("/api/tasks", "payload", 1, "priority", 10).isProblem(400, "priority");
        post("/api/tasks", "payload", 1, "id", "1", "quietMillis", 5).isProblem(400, "longestWaitMillis is missing");
        post("/api/tasks", "payload", 1, "quietMillis", 5, "longestWaitMillis", 9)
                .isProblem(400, "id");

        assertThat(api.get("/api/groups", "type", TYPE).each("name")).isEmpty();
        assertThat(shop.stats().groups()).isEmpty();
        assertThat(shop.duetime.admin().stats("hooks").waiting()).isOne();
    }

    private Reply get(String path, Object... fields) {
        return api.get(path, inGroup(fields));
    }

    private Reply post(String path, Object... fields) {
        return api.post(path, inGroup(fields));
    }

    private static Object[] inGroup(Object... fields) {
        return Stream.concat(Stream.of("type", "hooks", "group", GROUP), Stream.of(fields))
                .toArray();
    }
}
