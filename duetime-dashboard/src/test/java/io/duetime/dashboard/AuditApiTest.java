package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.AuditEntry;
import io.duetime.dashboard.Client.Reply;
import io.duetime.dashboard.internal.api.Route;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.auth.Guard;
import io.duetime.dashboard.internal.http.Request;
import io.duetime.dashboard.internal.http.Response;
import io.duetime.testsupport.SharedRedis;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AuditApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;

    private List<AuditEntry> entries() {
        return shop.duetime.admin().auditLog().list(null, 1000).items();
    }

    @Test
    void aDeleteNamesTheIdsThatItDeleted() {
        List<String> keys = List.of(shop.dead("订单-1", "p", "error"), shop.dead("b", "p", "error"), "gone");

        api.post("/api/dead/delete", "type", TYPE, "keys", keys).ok();

        assertThat(entries())
                .singleElement()
                .returns("dead/delete", AuditEntry::action)
                .returns(shop.clock.instant(), AuditEntry::at)
                .returns(List.of("订单-1", "b"), AuditEntry::ids)
                .returns(
                        Map.of("type", TYPE, "outcome", "done", "deleted", "2", "not_found", "1"), AuditEntry::details);
    }

    @Test
    void everyChangingRouteIsRecordedEvenIfItRefusesAndNoOtherIs() {
        List<Route> routes = served.dashboard.routes().stream()
                .filter(route -> route.path().startsWith("/api/"))
                .toList();
        routes.forEach(route -> api.call(route, Map.of("type", "misspelt")));

        assertThat(entries())
                .allMatch(entry -> entry.details().get("outcome").equals("refused"))
                .map(entry -> "/api/" + entry.action())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(
                        routes.stream().filter(Route::writes).map(Route::path).toList());
    }

    @Test
    void holdsAGeneratedIdButNoPayloadOrHeader() {
        String id = api.post(
                        "/api/tasks", "type", TYPE, "payload", 41_114_111_411L, "headers", Map.of("card", "secret"))
                .at("/id");
        api.post("/api/tasks", "type", TYPE, "payloadText", "secret").ok();

        Reply log = api.get("/api/audit");
        assertThat(log.at("/items/1/ids/0")).isEqualTo(id);
        assertThat(log.body()).doesNotContain("41114111411", "secret");
    }

    @Test
    void anActionThatRedisFailsIsRecordedAsFailed() {
        shop.damage("broken");

        api.post("/api/tasks/cancel", "type", "broken", "id", "a").isProblem(503, "WRONGTYPE");

        assertThat(entries())
                .singleElement()
                .returns("failed", entry -> entry.details().get("outcome"));
    }

    @Test
    void aServersClientIsNotRecordedAndCannotReadTheLog() {
        Guard everyoneIsAClient = new Guard() {
            @Override
            public Optional<Caller> identify(Request request) {
                return Optional.of(Caller.client("billing", Set.of(TYPE)));
            }

            @Override
            public Response challenge(Request request) {
                throw new AssertionError("everyone is admitted");
            }
        };
        try (Served server = new Served(new Shop(), Served.OPEN, everyoneIsAClient)) {
            server.api.post("/api/tasks", "type", TYPE, "payload", 1).ok();

            assertThat(server.shop.duetime.admin().auditLog().list(null, 1).items())
                    .isEmpty();
            server.api.get("/api/audit").isProblem(403, "not for a client");
        }
    }

    @Test
    void isSearchedAndPaged() {
        List.of("Order-1", "other", "Order-2", "Order-3")
                .forEach(id -> api.post("/api/tasks", "type", TYPE, "id", id, "payload", 1));

        Reply first = api.get("/api/audit", "text", "order-", "limit", 2);
        Reply second = api.get("/api/audit", "text", "order-", "limit", 2, "cursor", first.at("/next"));

        assertThat(first.each("number")).containsExactly("4", "3");
        assertThat(second.each("number")).containsExactly("1");
        assertThat(second.ok().has("next")).isFalse();
    }

    @Test
    void anActionSucceedsThoughItsEntryCannotBeWritten() {
        api.post("/api/types/pause", "type", TYPE).ok();
        String pattern = "duetime:" + shop.duetime.namespace() + ":+audit:*:entries";
        SharedRedis.server()
                .call("SET", SharedRedis.server().call("KEYS", pattern).texts().get(0), "no hash");

        api.post("/api/types/resume", "type", TYPE).ok();

        assertThat(shop.stats().isPaused()).isFalse();
    }
}
