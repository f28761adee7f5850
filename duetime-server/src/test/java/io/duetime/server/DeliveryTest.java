package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.NEW_SECRET;
import static io.duetime.server.Setup.SECRET;
import static io.duetime.server.Setup.remind;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.duetime.Duetime;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.server.Hooks.Call;
import io.duetime.server.Setup.Local;
import io.duetime.testsupport.SharedRedis;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a receiver gets. */
class DeliveryTest {
    private static final String TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

    @AutoClose
    final Setup setup = new Setup();

    final Hooks hooks = setup.hooks;

    @Test
    void aTaskArrivesWhenDueAsPlainHttpWithItsHeadersAndTrace() {
        Local server = setup.stepped(remind("fair-groups: true, headers: {Authorization: Basic abc}"));
        Instant due = setup.clock.instant().plus(ofMinutes(5));
        server.shop()
                .with("traceparent", TRACE)
                .with("tracestate", "shop=1")
                .post("/api/tasks", "type", "remind", "group", "g", "id", "a", "payload", "tea", "at", due.toString())
                .ok();
        server.deliver();
        assertThat(hooks.calls("/remind")).isEmpty();

        setup.clock.set(due);
        server.deliver();

        Call call = hooks.calls("/remind").get(0);
        assertThat(call.isSignedBy(SECRET)).isTrue();
        assertThat(call.isSignedBy(NEW_SECRET)).isFalse();
        assertThat(call.protocol()).isEqualTo("HTTP/1.1");
        Map.of(
                        "content-length",
                        "5",
                        "content-type",
                        "application/json",
                        "authorization",
                        "Basic abc",
                        "duetime-type",
                        "remind",
                        "duetime-group",
                        "g",
                        "duetime-id",
                        "a",
                        "duetime-attempt",
                        "1",
                        "duetime-due-at",
                        due.toString(),
                        "traceparent",
                        TRACE,
                        "tracestate",
                        "shop=1")
                .forEach((name, value) -> assertThat(call.header(name)).as(name).isEqualTo(value));
        assertThat(namesOf(call)).doesNotContain("upgrade", "transfer-encoding", "expect", "accept-encoding");
    }

    @Test
    void aTasksTextCannotAddOrChangeAHeader() {
        Local server = setup.stepped(remind("fair-groups: true"));
        String text = "a+b 100%\r\nX-Added: 1\r\n\r\n订单😀";
        server.schedule("id", "plain", "group", "plain");
        server.deliver();
        server.schedule(
                "id",
                text,
                "group",
                text,
                "headers",
                Map.of("Host", "other", "webhook-id", "mine", "X-Added", "1", "traceparent", TRACE + "\r\nX-Added: 1"));
        server.deliver();

        List<Call> calls = hooks.calls("/remind");
        assertThat(namesOf(calls.get(1))).isEqualTo(namesOf(calls.get(0)));
        assertThat(calls.get(1).header("host")).isEqualTo(calls.get(0).header("host"));
        assertThat(calls.get(1).header("webhook-id")).isNotEqualTo("mine");
        assertThat(URLDecoder.decode(calls.get(1).header("duetime-id"), UTF_8)).isEqualTo(text);
        assertThat(URLDecoder.decode(calls.get(1).header("duetime-group"), UTF_8))
                .isEqualTo(text);
    }

    @Test
    void theWebhookIdLastsThroughRetriesAndAReplayAndDiffersBetweenTasks() {
        Local server = setup.stepped(remind("fair-groups: true, retry: {delays: [1m]}"));
        hooks.on("/remind", reply(500, ""));
        server.schedule("id", "event-1", "group", "a");
        server.deliver();
        long firstStamp = Long.parseLong(hooks.calls("/remind").get(0).header("webhook-timestamp"));
        await().until(() -> Instant.now().getEpochSecond() > firstStamp);
        setup.clock.advance(ofMinutes(1));
        server.deliver();
        hooks.on("/remind", reply(200, ""));
        assertThat(server.admin().post("/api/dead/replay-all", "type", "remind").at("/count"))
                .isEqualTo("1");
        server.deliver();

        List<Call> ofOneTask = hooks.calls("/remind");
        assertThat(ofOneTask).extracting(call -> call.header("duetime-attempt")).containsExactly("1", "2", "1");
        assertThat(ofOneTask)
                .extracting(call -> call.header("webhook-id"))
                .containsOnly(ofOneTask.get(0).header("webhook-id"));
        assertThat(ofOneTask).allMatch(call -> call.isSignedBy(SECRET));
        assertThat(ofOneTask.subList(0, 2))
                .extracting(call -> call.header("webhook-signature"))
                .doesNotHaveDuplicates();

        server.schedule("id", "event-1", "group", "b");
        setup.clock.advance(ofHours(25));
        server.schedule("id", "event-1", "group", "a");
        server.deliver();
        assertThat(hooks.calls("/remind").stream()
                        .map(call -> call.header("webhook-id"))
                        .distinct())
                .hasSize(3);
    }

    @Test
    void aPostRepeatedAfterTheDeliveryDeliversNothingMoreEvenAfterARestart() {
        Local first = setup.stepped(remind(""));
        first.schedule("id", "a");
        first.deliver();
        first.server().close();
        setup.clock.advance(ofHours(23));

        Local second = setup.stepped(remind(""));
        assertThat(second.shop()
                        .post("/api/tasks", "type", "remind", "id", "a", "payload", 1)
                        .at("/outcome"))
                .isEqualTo("exists");
        second.deliver();

        assertThat(hooks.calls("/remind")).hasSize(1);
    }

    @Test
    void aTypeThatJavaCreatedKeepsItsOwnRetention() {
        try (Duetime java = Duetime.builder(SharedRedis.redisson())
                .namespace(setup.namespace)
                .testClock(setup.clock)
                .build()) {
            java.queue(TaskType.of("remind", String.class))
                    .schedule(Task.of("from Java").id("a"));
        }
        Local server = setup.stepped(remind(""));
        server.deliver();
        server.schedule("id", "a");
        server.deliver();

        assertThat(hooks.calls("/remind")).extracting(Call::text).containsExactly("\"from Java\"", "1");
    }

    @Test
    void aTypeWithoutAUrlExistsFromTheStartAndIsLeftToJavaWorkers() {
        Local server = setup.stepped("""
                clients: {shop: {token: "${SHOP_TOKEN}", types: [remind]}}
                types: {remind: {ordered-groups: true}}
                """);
        assertThat(server.admin().get("/api/types").each("name")).containsExactly("remind");
        server.schedule("payload", "tea", "group", "g");
        assertThat(server.server().duetime().workers()).isEmpty();

        List<String> handled = new CopyOnWriteArrayList<>();
        try (Duetime java = Duetime.builder(SharedRedis.redisson())
                .namespace(setup.namespace)
                .testClock(setup.clock)
                .build()) {
            java.worker()
                    .handle(TaskType.of("remind", String.class).orderedGroups(), (text, run) -> handled.add(text))
                    .start();
            java.runDue(ofMinutes(1));
        }
        assertThat(handled).containsExactly("tea");
    }

    @Test
    void theSameBytesArriveAndBothSecretsSignWhileOneIsRotated() {
        String payload = "{\"z\": 12345678901234567890,\n \"a\":1.10, \"m\":\"😀\\u00e9\"}";
        Local before = setup.stepped(remind(""));
        hooks.on("/remind", reply(500, ""));
        before.shop()
                .postJson("/api/tasks", "{\"type\":\"remind\",\"payload\":" + payload + "}")
                .ok();
        before.deliver();
        before.server().close();

        Local meanwhile = setup.stepped(remind("").replace("\"${SECRET}\"", "[\"${NEW_SECRET}\", \"${SECRET}\"]"));
        setup.clock.advance(ofMinutes(1));
        meanwhile.deliver();

        List<Call> calls = hooks.calls("/remind");
        assertThat(calls).extracting(Call::body).containsExactly(payload.getBytes(UTF_8), payload.getBytes(UTF_8));
        assertThat(calls).extracting(call -> call.isSignedBy(SECRET)).containsExactly(true, true);
        assertThat(calls).extracting(call -> call.isSignedBy(NEW_SECRET)).containsExactly(false, true);
    }

    @Test
    void theLargestPayloadOfAnyBytesArrivesAndIsSignedAsItIs() throws GeneralSecurityException {
        byte[] payload = new byte[1 << 20];
        new Random(1).nextBytes(payload);
        Local server = setup.stepped(remind("headers: {Content-Type: application/octet-stream}"));
        server.schedule("payloadBase64", Base64.getEncoder().encodeToString(payload));
        server.deliver();

        Call call = hooks.calls("/remind").get(0);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(SECRET.substring("whsec_".length())), "HmacSHA256"));
        mac.update((call.header("webhook-id") + "." + call.header("webhook-timestamp") + ".").getBytes(UTF_8));
        assertThat(call.body()).isEqualTo(payload);
        assertThat(call.headers().get("content-type")).containsExactly("application/octet-stream");
        assertThat(call.header("webhook-signature"))
                .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(payload)));
    }

    @Test
    void oneConnectionServesDeliveriesThatFollowEachOther() {
        Local server = setup.stepped(remind("concurrency: 1"));
        hooks.on("/remind", reply(200, "done"));
        IntStream.range(0, 5).forEach(i -> server.schedule());
        server.deliver();

        assertThat(hooks.calls("/remind")).hasSize(5);
        assertThat(hooks.calls("/remind").stream().map(Call::fromPort).distinct())
                .hasSize(1);
    }

    @Test
    void prioritiesAndDebounceDecideWhatArrivesFirst() {
        Local server = setup.stepped(remind("concurrency: 1"));
        server.schedule("payload", "low");
        server.schedule("payload", "high", "priority", 9);
        List.of("draft", "final")
                .forEach(text ->
                        server.schedule("id", "doc", "payload", text, "quietMillis", 1000, "longestWaitMillis", 5000));
        setup.clock.advance(ofMinutes(1));
        server.deliver();

        assertThat(hooks.calls("/remind")).extracting(Call::text).containsExactly("\"high\"", "\"low\"", "\"final\"");
    }

    @Test
    void theDeadUrlIsToldOfEachDeathUntilItAccepts() {
        Local server = setup.stepped(remind("dead-url: \"${HOOKS}/dead\", fair-groups: true, limits: {rate: 100}"));
        hooks.on("/remind", reply(410, "no such user"));
        hooks.on("/dead", reply(500, ""));
        server.schedule("id", "a", "group", "g", "payloadText", "1.10");
        server.deliver();
        hooks.on("/dead", reply(200, ""));
        setup.clock.advance(ofMinutes(1));
        server.deliver();
        server.admin().post("/api/dead/replay-all", "type", "remind").ok();
        server.deliver();

        List<Call> told = hooks.calls("/dead");
        List<String> ids = told.stream().map(call -> call.header("webhook-id")).toList();
        assertThat(told).hasSize(3).allMatch(call -> call.isSignedBy(SECRET));
        assertThat(ids.get(0))
                .isEqualTo(ids.get(1))
                .isNotIn(ids.get(2), hooks.calls("/remind").get(0).header("webhook-id"));
        JsonNode notice = Api.parse(told.get(0).text());
        Map.of("type", "remind", "id", "a", "group", "g", "reason", "gave_up", "payloadText", "1.10", "attempts", "1")
                .forEach((field, value) ->
                        assertThat(notice.path(field).asText()).as(field).isEqualTo(value));
        assertThat(notice.path("error").asText()).contains("HTTP 410: no such user");
    }

    private static List<String> namesOf(Call call) {
        return call.headers().keySet().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .sorted()
                .toList();
    }
}
