package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class BulkApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    @Test
    void answersInOrderAndKeepsEachPayloadAsItWasWritten() {
        String payload = "{\"z\": 12345678901234567890, \"a\":1.10, \"tasks\":[\"]😀\"]}";

        Client.Reply reply = bulk("{\"id\":\"a\",\"payload\":" + payload + "} , {\"payload\":1.10,\"id\":\"b\"},"
                + "{\"id\":\"a\",\"payloadText\":\"again\"}");

        assertThat(reply.each("id")).containsExactly("a", "b", "a");
        assertThat(reply.each("outcome")).containsExactly("created", "created", "exists");
        assertThat(payloadOf("a")).isEqualTo(payload);
        assertThat(payloadOf("b")).isEqualTo("1.10");
        assertThat(bulk("").each("id")).isEmpty();
    }

    @Test
    void aBadTaskIsNamedByItsPlaceAndNoneIsStored() {
        bulk("{\"payload\":1},{\"payload\":2,\"after\":5}").isProblem(400, "tasks[1]: \"after\" is not one of");
        bulk("{\"payload\":1},{\"payload\":2,\"id\":\" \"}").isProblem(400, "tasks[1]: id must not be blank");
        bulk("{\"payload\":1},{\"payload\":2,\"group\":\"g\"}").isProblem(400, "tasks[1]: ");
        bulk("{\"payload\":1},7").isProblem(400, "tasks[1] must be an object");

        assertThat(served.shop.stats().waiting()).isZero();
    }

    @Test
    void takesAThousandAndNoMore() {
        List<Map<String, Integer>> tasks = Collections.nCopies(1001, Map.of("payload", 1));

        served.api.post("/api/tasks/bulk", "type", TYPE, "tasks", tasks).isProblem(400, "at most 1000");
        served.api
                .post("/api/tasks/bulk", "type", TYPE, "tasks", tasks.subList(0, 1000))
                .ok();

        assertThat(served.shop.stats().waiting()).isEqualTo(1000);
    }

    private Client.Reply bulk(String tasks) {
        return served.api.send("POST", "/api/tasks/bulk", "{\"tasks\":[" + tasks + "],\"type\":\"" + TYPE + "\"}");
    }

    private String payloadOf(String id) {
        return served.api.get("/api/tasks/find", "type", TYPE, "id", id).at("/payload/text");
    }
}
