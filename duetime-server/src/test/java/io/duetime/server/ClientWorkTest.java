package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.remind;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.server.Setup.Local;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a client does beyond single tasks, from its request to the receiver. */
class ClientWorkTest {
    @AutoClose
    final Setup setup = new Setup();

    final Hooks hooks = setup.hooks;

    @Test
    void aClientReadsATasksHistoryAndResultAndLeavesNoAuditEntry() {
        Local server = setup.stepped(remind("keep-history: 1d"));
        hooks.on("/remind", reply(500, "not yet"));
        server.schedule("id", "a");
        server.deliver();
        hooks.on("/remind", reply(200, "{\"sent\": 1.10}"));
        setup.clock.advance(ofMinutes(1));
        server.deliver();

        assertThat(server.shop()
                        .get("/api/tasks/result", "type", "remind", "id", "a")
                        .at("/text"))
                .isEqualTo("{\"sent\": 1.10}");
        assertThat(server.shop()
                        .get("/api/tasks/history", "type", "remind", "id", "a")
                        .body())
                .containsSubsequence("scheduled", "retried", "HTTP 500: not yet", "completed");
        assertThat(server.admin().get("/api/audit").ok().get("items")).isEmpty();
    }

    @Test
    void aBatchIsDeliveredOnceAndItsFinalStepLast() {
        Local server = setup.stepped(remind("fair-groups: true"));
        String batch = """
                {"id": "shop/march", "then": {"type": "remind", "payload": "all paid"}, "orElse": {"type": "remind", "payload": "trouble"},
                 "members": [{"type": "remind", "payload": 1.10}, {"type": "remind", "group": "g", "id": "b", "payload": 2.20}]}
                """;
        Api.Answer refused = server.shop().postJson("/api/batches", batch.replace("\"b\"", "\" \""));
        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.body()).contains("members[1]: id must not be blank");

        assertThat(server.shop().postJson("/api/batches", batch).at("/added")).isEqualTo("2");
        assertThat(server.shop().postJson("/api/batches", batch).at("/alreadySubmitted"))
                .isEqualTo("true");
        server.deliver();

        assertThat(hooks.calls("/remind"))
                .extracting(Hooks.Call::text)
                .hasSize(3)
                .contains("1.10", "2.20")
                .endsWith("\"all paid\"");
        assertThat(hooks.calls("/remind"))
                .extracting(call -> call.header("duetime-batch"))
                .containsOnly("shop%2Fmarch");
        assertThat(server.shop().get("/api/batches/find", "id", "shop/march").at("/state"))
                .isEqualTo("completed");
    }

    @Test
    void eachShardOfAnOccurrenceSaysWhichItIs() {
        Local server = setup.stepped(remind(""));
        server.server()
                .duetime()
                .admin()
                .queue("remind")
                .schedules()
                .putAll(List.of(Schedule.of("sweep", Recurrence.every(ofMinutes(1)), new byte[1])
                        .shards(2)));
        setup.clock.advance(ofMinutes(1));
        server.deliver();

        assertThat(hooks.calls("/remind"))
                .extracting(call -> call.header("duetime-shard"))
                .containsExactlyInAnyOrder("0/2", "1/2");
    }

    @Test
    void aClientsScheduleIsDeliveredUntilItIsRemoved() {
        Local server = setup.stepped(remind(""));
        server.shop()
                .post(
                        "/api/schedules/put",
                        "type",
                        "remind",
                        "name",
                        "each minute",
                        "everyMillis",
                        60_000,
                        "payload",
                        7)
                .ok();
        for (int minute = 0; minute < 2; minute++) {
            setup.clock.advance(ofMinutes(1));
            server.deliver();
        }
        server.shop()
                .post("/api/schedules/remove", "type", "remind", "name", "each minute")
                .ok();
        setup.clock.advance(ofMinutes(1));
        server.deliver();

        assertThat(hooks.calls("/remind"))
                .extracting(call -> call.header("duetime-schedule") + " " + call.text())
                .containsExactly("each%20minute 7", "each%20minute 7");
    }
}
