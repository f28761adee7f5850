package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.dashboard.Client.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SchedulePutApiTest {
    private static final Recurrence DAILY = Recurrence.every(Duration.ofDays(1));

    @AutoClose
    final Served served = new Served(Served.OPEN);

    final Shop shop = served.shop;

    private static Object[] nightly(Object... fields) {
        return Stream.concat(Stream.of("type", TYPE, "name", "nightly"), Stream.of(fields))
                .toArray();
    }

    private Reply put(Object... fields) {
        return served.api.post("/api/schedules/put", nightly(fields));
    }

    private ScheduleInfo stored() {
        return shop.orders.schedules().find("nightly").orElseThrow();
    }

    @Test
    void previewsWithoutWritingAndThenPutsThoseTimes() {
        Reply preview =
                served.api.get("/api/schedules/preview", nightly("cron", "0 30 2 * * *", "zone", " asia/tokyo"));
        assertThat(preview.at("/nextTimes/0")).isEqualTo("2030-01-01T17:30:00Z");
        assertThat(shop.orders.schedules().find("nightly")).isEmpty();

        assertThat(put("cron", "0 30 2 * * *", "zone", "Asia/Tokyo", "payloadText", "report")
                        .at("/outcome"))
                .isEqualTo("created");
        assertThat(stored().nextAt()).contains(Instant.parse(preview.at("/nextTimes/0")));
    }

    @Test
    void anEditSetsEveryPartOfTheRecurrenceAndKeepsThePayloadAndThePause() {
        shop.orders.schedules().put("nightly", Recurrence.every(Duration.ofDays(1)), "report");
        shop.orders.schedules().pause("nightly");

        put(
                        "cron",
                        "@daily",
                        "zone",
                        "America/New York",
                        "startingAt",
                        "2030-02-01T00:00:00Z",
                        "endingAt",
                        "2030-03-01T00:00:00Z",
                        "spreadMillis",
                        1000,
                        "missed",
                        "catch_up",
                        "catchUpCap",
                        3,
                        "overlap",
                        "queue_one",
                        "calendar",
                        "us",
                        "onDayOff",
                        "next_workday",
                        "priority",
                        4)
                .ok();

        assertThat(stored().recurrence())
                .contains(Recurrence.cron("@daily", ZoneId.of("America/New_York"))
                        .startingAt(Instant.parse("2030-02-01T00:00:00Z"))
                        .endingAt(Instant.parse("2030-03-01T00:00:00Z"))
                        .spread(Duration.ofSeconds(1))
                        .catchUp(3)
                        .overlap(Recurrence.Overlap.QUEUE_ONE)
                        .onWorkdays("us")
                        .onDayOff(Recurrence.DayOff.NEXT_WORKDAY));
        assertThat(stored().payload()).asString(UTF_8).isEqualTo("report");
        assertThat(stored().priority()).isEqualTo(4);
        assertThat(stored().state()).isEqualTo(ScheduleInfo.State.PAUSED);
    }

    @Test
    void refusesWhatIsAmbiguousOrWouldOverwriteByMistake() {
        put("everyMillis", 1000).isProblem(400, "a new schedule needs payload");
        put("payload", 1).isProblem(400, "give cron, everyMillis or fixedDelayMillis");
        put("payload", 1, "cron", "@daily").isProblem(400, "zone is missing");
        put("payload", 1, "cron", "@daily", "zone", "Tokyo").isProblem(400, "like Asia/Tokyo");
        put("payload", 1, "cron", "0 61 * * * *", "zone", "UTC").isProblem(400, "61");
        put("payload", 1, "everyMillis", 1000, "zone", "UTC").isProblem(400, "zone goes only with");
        put("payload", 1, "everyMillis", 1000, "catchUpCap", 3).isProblem(400, "catchUpCap goes only with");

        put("payload", 1, "everyMillis", 1000, "onlyIfNew", true).ok();
        put("payload", 2, "everyMillis", 1000, "onlyIfNew", true).isProblem(409, "already");
        assertThat(stored().payload()).asString(UTF_8).isEqualTo("1");
    }

    @Test
    void anEditKeepsTheShards() {
        shop.orders
                .schedules()
                .putAll(List.of(Schedule.of("nightly", DAILY, "report").shards(8)));

        put("everyMillis", 60_000).ok();

        assertThat(stored().recurrence()).contains(Recurrence.every(Duration.ofMinutes(1)));
        assertThat(served.api.get("/api/schedules/find", nightly()).at("/shards"))
                .isEqualTo("8");
    }

    @Test
    void anEditThatWouldDropAFinalStepIsRefused() {
        shop.orders
                .schedules()
                .putAll(List.of(
                        Schedule.of("nightly", DAILY, "report").shards(2).then(Shop.ORDERS, "sum")));

        put("everyMillis", 60_000).isProblem(409, "final step");

        assertThat(stored().recurrence()).contains(DAILY);
        assertThat(served.api.get("/api/schedules/find", nightly()).at("/finalStepType"))
                .isEqualTo(TYPE);
    }
}
