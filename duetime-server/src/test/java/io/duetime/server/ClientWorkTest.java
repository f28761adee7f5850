package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.remind;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.server.Setup.Local;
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
