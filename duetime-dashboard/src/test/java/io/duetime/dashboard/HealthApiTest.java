package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.Recurrence;
import io.duetime.Task;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The figures by which the page judges a type. */
class HealthApiTest {
    @AutoClose
    final Served served = new Served(Served.OPEN);

    private final Shop shop = served.shop;

    private String failedOfLatest() {
        JsonNode latest = served.api.get("/api/types", "type", TYPE).ok().at("/items/0/latestRuns");
        return latest.isMissingNode() ? "none" : latest.get("failed") + " of " + latest.get("runs");
    }

    private void complete(int tasks) {
        shop.orders.scheduleAll(
                IntStream.range(0, tasks).mapToObj(i -> Task.of("fine")).toList());
        shop.runDue();
        shop.clock.advance(Duration.ofMillis(1));
    }

    @Test
    void failuresCountHoweverLongAgoUntilLaterRunsGoWell() {
        assertThat(failedOfLatest()).isEqualTo("none");
        shop.dead("a", "payload", "error");
        shop.dead("b", "payload", "error");
        shop.clock.advance(Duration.ofDays(1));
        assertThat(failedOfLatest()).isEqualTo("2 of 2");

        complete(1);
        assertThat(failedOfLatest()).isEqualTo("none");
        shop.dead("c", "payload", "error");
        assertThat(failedOfLatest()).isEqualTo("1 of 2");
        complete(30);
        shop.dead("d", "payload", "error");
        assertThat(failedOfLatest()).isEqualTo("1 of 31");
    }

    @Test
    void aFailureThatALaterRunOfTheTaskMadeGoodDoesNotCount() {
        shop.duetime.admin().replayDead(TYPE, shop.dead("a", "payload", "error"));
        assertThat(failedOfLatest()).isEqualTo("1 of 1");
        shop.runDue();
        assertThat(failedOfLatest()).isEqualTo("none");
    }

    @Test
    void theForecastCountsEachActiveScheduleAtItsNextTime() {
        List.of("a", "b", "paused")
                .forEach(name -> shop.orders
                        .schedules()
                        .put(
                                name,
                                Recurrence.every(Duration.ofHours(1))
                                        .startingAt(shop.clock.instant().plus(Duration.ofMinutes(90))),
                                "report"));
        shop.orders.schedules().pause("paused");
        shop.waiting("w", "payload");

        JsonNode forecast = served.api.get("/api/forecast", "steps", 3).ok();

        assertThat(forecast.get("counts")).hasToString("[1,0,0]");
        assertThat(forecast.get("schedules")).hasToString("[0,2,0]");
    }
}
