package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.BatchState;
import io.duetime.DeadReason;
import io.duetime.Duetime;
import io.duetime.FinalStepInfo;
import io.duetime.GroupBlock;
import io.duetime.GroupOrder;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.RunRecord;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleOutcome;
import io.duetime.Task;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.testsupport.LeastAcl;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OpenApiTest {
    private static final Map<String, Map<String, Object>> IN_BULK = Map.of(
            "POST /api/tasks/bulk", Map.of("type", TYPE, "tasks", List.of(Map.of("payload", 1))),
            "POST /api/batches",
                    Map.of("id", "submitted", "members", List.of(Map.of("type", "members", "payload", 1))));

    @AutoClose
    static final LeastAcl REDIS = LeastAcl.start("+srem");

    @AutoClose
    final Served served = new Served(new Shop(Duetime.builder(REDIS.client())), Served.OPEN);

    private List<Route> routes() {
        return served.dashboard.routes().stream()
                .filter(route -> route.path().startsWith("/api/"))
                .toList();
    }

    @Test
    void describesExactlyTheRoutesAndTheFieldsThatTheyTake() {
        Map<String, Set<String>> described = new TreeMap<>();
        OpenApi.DOCUMENT
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(operation -> described.put(
                                operation.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(),
                                fields(operation.getValue()))));

        assertThat(described)
                .isEqualTo(routes().stream()
                        .collect(Collectors.toMap(
                                route -> route.method() + " " + route.path(), route -> Set.copyOf(route.fields()))));
    }

    private static Set<String> fields(JsonNode operation) {
        Set<String> names = new HashSet<>();
        operation
                .path("parameters")
                .forEach(parameter ->
                        names.add(OpenApi.resolve(parameter).get("name").asText()));
        OpenApi.resolve(operation.at("/requestBody/content/application~1json/schema"))
                .path("properties")
                .fieldNames()
                .forEachRemaining(names::add);
        return names;
    }

    @Test
    void everyRouteAnswersAsDescribedUnderTheLeastAcl() {
        served.shop.orders.schedules().put("nightly", Recurrence.cron("0 30 2 * * *", ZoneOffset.UTC), "report");
        Map<String, Object> withHistory = Chronicled.completed(served.shop, "payload");
        served.shop
                .duetime
                .batch("waiting")
                .add(TaskType.of("members", String.class), Task.of("payload"))
                .submit();
        for (Route route : routes()) {
            if (route.path().startsWith("/api/groups/")) {
                // These need a type with groups. GroupApiTest calls each of them.
                continue;
            }
            served.shop.duetime.admin().resume(TYPE);
            served.shop.duetime.admin().resetLimits(TYPE);
            String key = served.shop.dead("dead " + route.method() + route.path(), "payload", "error");
            served.shop.waiting("waiting", "payload");
            Map<String, Object> values = Map.of(
                    "type",
                    TYPE,
                    "id",
                    "waiting",
                    "name",
                    "nightly",
                    "key",
                    key,
                    "keys",
                    List.of(key),
                    "payload",
                    "text",
                    "afterMillis",
                    60_000,
                    "concurrency",
                    5);

            // The client checks the body against its schema.
            Client.Reply reply = served.api.call(
                    route,
                    IN_BULK.getOrDefault(
                            route.method() + " " + route.path(), Chronicled.concerns(route) ? withHistory : values));
            assertThat(reply.status()).as("%s: %s", route.path(), reply.body()).isEqualTo(200);
        }
        assertThat(REDIS.denied()).isEmpty();
    }

    @Test
    void namesEveryConstantOfTheCoresEnums() {
        Map<String, Enum<?>[]> enums = new HashMap<>(Map.of(
                "TaskState",
                TaskState.values(),
                "RunOutcome",
                RunOutcome.values(),
                "GroupBlock",
                GroupBlock.values(),
                "GroupCounts/properties/order",
                GroupOrder.values(),
                "Task/properties/deadReason",
                DeadReason.values(),
                "Scheduled/properties/outcome",
                ScheduleOutcome.values(),
                "Schedule/properties/state",
                ScheduleInfo.State.values(),
                "Recurrence/properties/kind",
                Recurrence.Kind.values(),
                "Recurrence/properties/missed",
                Recurrence.Missed.values(),
                "Recurrence/properties/overlap",
                Recurrence.Overlap.values()));
        enums.put("TaskEvent/properties/kind", TaskEvent.Kind.values());
        enums.put("TaskHistory/properties/gaps/items", TaskHistory.Gap.values());
        enums.put("Attempt/properties/cuts/items", RunRecord.Cut.values());
        enums.put("Batch/properties/state", BatchState.values());
        enums.put("FinalStep/properties/state", FinalStepInfo.State.values());
        enums.forEach(
                (pointer, constants) -> assertThat(OpenApi.DOCUMENT.at("/components/schemas/" + pointer + "/enum"))
                        .map(value -> value.asText().toUpperCase(Locale.ROOT))
                        .containsExactlyInAnyOrderElementsOf(
                                Stream.of(constants).map(Enum::name).toList()));
    }
}
