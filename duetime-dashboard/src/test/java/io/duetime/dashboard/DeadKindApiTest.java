package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.HandlerOptions;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeadKindApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;
    final Client api = served.api;

    private List<String> keys(Object... fields) {
        return StreamSupport.stream(
                        api.get("/api/dead/keys", fields).ok().get("items").spliterator(), false)
                .map(JsonNode::asText)
                .toList();
    }

    @Test
    void countsByKindAndGivesTheKeysOfAKindOrASpan() {
        String first = shop.dead("a", "p", "no order 17 after 1.5 s");
        Instant from = shop.clock.instant();
        String other = shop.dead("b", "p", "card declined");
        Instant before = shop.clock.instant();
        String last = shop.dead("c", "p", "no order 4711 after 30 s");

        Reply kinds = api.get("/api/dead/kinds", "type", TYPE);

        assertThat(kinds.each("count")).containsExactly("2", "1");
        assertThat(kinds.at("/items/0/pattern")).endsWith("IllegalStateException: no order # after # s");
        assertThat(kinds.at("/items/0/latest/id")).isEqualTo("c");
        assertThat(keys("type", TYPE, "kind", kinds.at("/items/0/id"))).containsExactly(last, first);
        assertThat(keys("type", TYPE, "from", from, "before", before)).containsExactly(other);
        api.get("/api/dead/keys", "type", TYPE, "from", before, "before", from).isProblem(400, "earlier than from");
    }

    @Test
    void countsTheLatestTenThousandAndSaysSo() {
        TaskType<String> type = TaskType.of("many", String.class).partitions(2).maxDead(20_000);
        Instant soon = shop.clock.instant().plusSeconds(1);
        shop.duetime
                .queue(type)
                .scheduleAll(IntStream.range(0, 10_020)
                        .mapToObj(i -> Task.of("p").expiresAt(soon))
                        .toList());
        shop.clock.advance(Duration.ofMinutes(1));
        shop.duetime
                .worker()
                .handle(type, HandlerOptions.defaults().concurrency(250), (payload, context) -> {})
                .start();
        shop.runDue();

        Reply kinds = api.get("/api/dead/kinds", "type", "many");

        assertThat(kinds.each("count")).containsExactly("10000");
        assertThat(kinds.at("/complete")).isEqualTo("false");
        String next = api.get("/api/dead/keys", "type", "many").at("/next");
        assertThat(keys("type", "many", "cursor", next)).hasSize(20);
    }
}
