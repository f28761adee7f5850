package io.duetime.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.PayloadCodec;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskQueue;
import io.duetime.TaskType;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.server.Setup.Local;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who may call what. These tests walk the server's own list of routes, so a new route is covered at once. */
class ClientScopeTest {
    /** Add a route here only if a client needs it, and it shows and changes nothing of other types. */
    private static final Set<String> FOR_CLIENTS = Set.of(
            "GET /api/openapi.yaml",
            "GET /api/tasks",
            "POST /api/tasks",
            "POST /api/tasks/bulk",
            "GET /api/tasks/find",
            "GET /api/tasks/search",
            "POST /api/tasks/run-now",
            "POST /api/tasks/reschedule",
            "POST /api/tasks/cancel",
            "GET /api/tasks/history",
            "GET /api/tasks/result",
            "GET /api/schedules/occurrences",
            "GET /api/batches",
            "POST /api/batches",
            "GET /api/batches/find",
            "GET /api/batches/dead",
            "POST /api/batches/cancel",
            "GET /api/schedules",
            "GET /api/schedules/find",
            "GET /api/schedules/preview",
            "POST /api/schedules/put",
            "POST /api/schedules/pause",
            "POST /api/schedules/resume",
            "POST /api/schedules/trigger",
            "POST /api/schedules/remove");

    private static final String FOREIGN = "payroll";

    @AutoClose
    final Setup setup = new Setup();

    final Local server = setup.stepped("""
            metrics: {token: metrics-token-0123456789}
            clients:
              shop: {token: ["${SHOP_TOKEN}", next-shop-token-0123456789], types: [remind]}
              hr: {token: hr-token-0123456789, types: [payroll]}
            defaults: {keep-history: 1d}
            types: {remind: {}, payroll: {}}
            """);

    final Api anonymous = Api.anonymous(server.server().port());
    final List<Route> routes = server.server().dashboard().routes();

    @BeforeEach
    void storeTheSameNamesInBothTypes() {
        for (String type : List.of("remind", FOREIGN)) {
            TaskQueue<byte[]> queue = server.server().duetime().admin().queue(type);
            queue.schedule(Task.of(new byte[1]).id("a").after(Duration.ofDays(1)));
            queue.schedules().put("a", Recurrence.every(Duration.ofDays(1)), new byte[1]);
        }
    }

    private static Map<String, Object> member(String type) {
        return Map.of("type", type, "payload", 1);
    }

    private static String nameOf(Route route) {
        return route.method() + " " + route.path();
    }

    /** Calls a route with this type, or with none if it is null. */
    private static Api.Answer call(Api api, Route route, String type) {
        Map<String, Object> fields = Api.map(
                "id",
                route.path().startsWith("/api/batches") ? "shop/a" : "a",
                "name",
                "a",
                "payload",
                1,
                "afterMillis",
                1,
                "everyMillis",
                60_000,
                "tasks",
                List.of(),
                "members",
                List.of(member("remind")));
        if (type != null) {
            fields.put("type", type);
        }
        fields.keySet().retainAll(route.fields());
        return api.call(route.method(), route.path().replace("*", "app.js"), fields);
    }

    @Test
    void everyRouteThatIsNotListedRefusesAClientEvenForItsOwnType() {
        assertThat(routes)
                .extracting(ClientScopeTest::nameOf)
                .containsAll(FOR_CLIENTS)
                .hasSizeGreaterThan(FOR_CLIENTS.size());
        for (Route route : routes) {
            Api.Answer answer = call(server.shop(), route, "remind");
            if (FOR_CLIENTS.contains(nameOf(route))) {
                assertThat(answer.status())
                        .as("%s: %s", nameOf(route), answer.body())
                        .isIn(200, 404);
            } else {
                assertThat(answer.status()).as(nameOf(route)).isEqualTo(403);
            }
        }
    }

    @Test
    void everyRouteRefusesAnothersTypeJustAsOneThatDoesNotExist() {
        for (Route route : routes) {
            if (route.fields().contains("type")) {
                Api.Answer foreign = call(server.shop(), route, FOREIGN);
                assertThat(foreign.status()).as(nameOf(route)).isEqualTo(403);
                assertThat(call(server.shop(), route, "unknown").body())
                        .isEqualTo(foreign.body().replace(FOREIGN, "unknown"));
            }
        }
        assertThat(server.server().duetime().admin().stats(FOREIGN).waiting()).isEqualTo(1);
    }

    @Test
    void withoutATypeNoRouteShowsAnothers() {
        for (Route route : routes) {
            assertThat(call(server.shop(), route, null).body())
                    .as(nameOf(route))
                    .doesNotContain(FOREIGN);
        }
        assertThat(server.shop().get("/api/tasks/search", "id", "a").each("type"))
                .containsExactly("remind");
        assertThat(server.shop().get("/api/schedules").each("type")).containsExactly("remind");
        assertThat(server.admin().get("/api/schedules").each("type")).containsExactly(FOREIGN, "remind");
    }

    @Test
    void aBatchIsAClientsOnlyIfAllItsMembersAndStepsAre() {
        Map<String, Object> own = member("remind");
        Map<String, Object> foreign = member(FOREIGN);
        Api shop = server.shop();
        assertThat(shop.post("/api/batches", "id", "shop/a", "members", List.of(own, foreign))
                        .status())
                .isEqualTo(403);
        assertThat(shop.post("/api/batches", "id", "shop/a", "members", List.of(own), "then", foreign)
                        .status())
                .isEqualTo(403);
        assertThat(shop.post("/api/batches", "id", "shop/a", "members", List.of(own), "orElse", foreign)
                        .status())
                .isEqualTo(403);
        assertThat(server.admin().get("/api/batches").each("id")).isEmpty();

        shop.post("/api/batches", "id", "shop/own", "members", List.of(own)).ok();
        server.admin()
                .post("/api/batches", "id", "shop/mixed", "members", List.of(own, foreign))
                .ok();
        server.admin()
                .post("/api/batches", "id", "shop/step", "members", List.of(own), "then", foreign)
                .ok();

        assertThat(shop.get("/api/batches").each("id")).containsExactly("shop/own");
        for (String id : List.of("shop/mixed", "shop/step")) {
            assertThat(List.of(
                            shop.get("/api/batches/find", "id", id),
                            shop.get("/api/batches/dead", "id", id),
                            shop.post("/api/batches/cancel", "id", id),
                            shop.post("/api/batches", "id", id, "members", List.of(own))))
                    .allMatch(answer -> answer.status() == 403 && !answer.body().contains(FOREIGN));
            assertThat(server.admin().get("/api/batches/find", "id", id).at("/state"))
                    .isEqualTo("running");
        }
        shop.post("/api/batches/cancel", "id", "shop/own").ok();
    }

    @Test
    void aClientCannotTakeAnothersBatchIdNorTellWhetherItExists() {
        Api shop = server.shop();
        Supplier<List<Api.Answer>> tries = () -> List.of(
                shop.post("/api/batches", "id", "hr/march", "members", List.of(member("remind"))),
                shop.get("/api/batches/find", "id", "hr/march"),
                shop.get("/api/batches/dead", "id", "hr/march"),
                shop.post("/api/batches/cancel", "id", "hr/march"));
        List<Api.Answer> before = tries.get();

        assertThat(anonymous
                        .as("hr-token-0123456789")
                        .post("/api/batches", "id", "hr/march", "members", List.of(member(FOREIGN)))
                        .at("/added"))
                .isEqualTo("1");

        assertThat(tries.get()).isEqualTo(before).allMatch(answer -> answer.status() == 403);
        assertThat(before.get(0).body()).contains("must begin with", "shop/");
        assertThat(shop.get("/api/batches/find", "id", "shop/march").status()).isEqualTo(404);
    }

    @Test
    void aBatchUnderAnotherIdIsAClientsOnlyByItsTypes() {
        server.admin().post("/api/batches", "id", "empty", "members", List.of()).ok();
        server.admin()
                .post("/api/batches", "id", "reminders", "members", List.of(member("remind")))
                .ok();

        assertThat(server.shop().get("/api/batches").each("id")).containsExactly("reminders");
        assertThat(server.shop().get("/api/batches/find", "id", "empty").status())
                .isEqualTo(403);
        server.shop().post("/api/batches/cancel", "id", "reminders").ok();
    }

    @Test
    void aScheduleWithAFinalStepOfAnothersTypeIsNotAClients() {
        Schedules<byte[]> schedules =
                server.server().duetime().admin().queue("remind").schedules();
        schedules.putAll(List.of(Schedule.of("a", Recurrence.every(Duration.ofDays(1)), new byte[1])
                .shards(2)
                .then(TaskType.of(FOREIGN, byte[].class).codec(PayloadCodec.bytes()), new byte[1])));

        for (Route route : routes) {
            if (route.path().startsWith("/api/schedules/")) {
                Api.Answer answer = call(server.shop(), route, "remind");
                assertThat(answer.status()).as(nameOf(route)).isEqualTo(403);
                assertThat(answer.body()).doesNotContain(FOREIGN);
            }
        }
        assertThat(server.shop().get("/api/schedules").each("name")).isEmpty();
        assertThat(schedules.find("a").orElseThrow().finalStepType()).hasValue(FOREIGN);
    }

    @Test
    void everyRouteNeedsATokenOfTheApi() {
        for (Route route : routes) {
            assertThat(call(anonymous, route, "remind").status())
                    .as(nameOf(route))
                    .isEqualTo(401);
        }
        // On one route only, since the dashboard's throttle delays each wrong token.
        for (String wrong : List.of(Setup.SHOP_TOKEN + "x", "metrics-token-0123456789")) {
            assertThat(anonymous.as(wrong).get("/api/tasks", "type", "remind").status())
                    .isEqualTo(401);
        }
        anonymous
                .as("next-shop-token-0123456789")
                .get("/api/tasks", "type", "remind")
                .ok();
        assertThat(server.admin().get("/").body()).contains("<html", "app.js");
    }

    @Test
    void metricsAndTheDetailsOfHealthAreNotForClients() {
        for (Api api : List.of(anonymous, server.shop())) {
            assertThat(api.get("/metrics").status()).isEqualTo(401);
            assertThat(api.get("/health").body()).doesNotContain("details");
        }
        for (Api api : List.of(anonymous.as("metrics-token-0123456789"), server.admin())) {
            assertThat(api.get("/metrics").body()).contains("jvm_memory_used_bytes");
            assertThat(api.get("/health").body()).contains(setup.namespace);
        }
    }

    @Test
    void aBodyPastTheLimitIsRefusedAndLargeOnesTakeTurns() {
        String nearTheLimit = "{\"type\":\"remind\",\"payload\":1" + " ".repeat((2 << 20) - 100);

        assertThat(server.shop()
                        .postJson("/api/tasks", nearTheLimit + " ".repeat(100) + "}")
                        .status())
                .isEqualTo(413);
        for (int i = 0; i < 6; i++) {
            server.shop().postJson("/api/tasks", nearTheLimit + "}").ok();
        }
    }
}
