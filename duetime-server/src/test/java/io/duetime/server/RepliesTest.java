package io.duetime.server;

import static io.duetime.server.Hooks.reply;
import static io.duetime.server.Setup.remind;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.GroupInfo;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.server.Setup.Local;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What a receiver's reply does to its task. */
class RepliesTest {
    @AutoClose
    final Setup setup = new Setup();

    final Hooks hooks = setup.hooks;
    Local server;

    private TaskQueue<byte[]> queue() {
        return server.server().duetime().admin().queue("remind");
    }

    private TaskInfo after(Hooks.Answer answer) {
        hooks.on("/remind", answer);
        String id = server.schedule();
        server.deliver();
        return queue().find(id).orElseThrow();
    }

    private Duration fromNow(Instant time) {
        return Duration.between(setup.clock.instant(), time);
    }

    private Duration waitAfter(int status, String retryAfter) {
        return fromNow(
                after(reply(status, "", "Retry-After", retryAfter)).nextRunAt().orElseThrow());
    }

    @Test
    void eachStatusHasItsOutcomeAndNoRedirectIsFollowed() {
        server = setup.stepped(remind(""));
        for (int status : new int[] {200, 201, 202, 204, 299}) {
            assertThat(after(reply(status, "")).state()).as("after %d", status).isEqualTo(TaskState.COMPLETED);
        }
        for (int status : new int[] {301, 302, 303, 304, 307, 308, 400, 401, 404, 408, 422, 429, 500, 502, 503}) {
            TaskInfo task = after(reply(status, "", "Location", "/elsewhere"));
            assertThat(task.state()).as("after %d", status).isEqualTo(TaskState.WAITING);
            assertThat(task.lastError()).hasValue("HTTP " + status);
        }
        TaskInfo gone = after(reply(410, "no such user"));

        assertThat(gone.state()).isEqualTo(TaskState.DEAD);
        assertThat(gone.lastError().orElseThrow().lines().findFirst().orElseThrow())
                .endsWith("HTTP 410: no such user");
        assertThat(hooks.calls("/remind")).hasSize(21);
        assertThat(hooks.calls("/elsewhere")).isEmpty();
    }

    @Test
    void theErrorIsTheStatusAndTheStartOfTheReplyOnOneLineWithoutSecrets() {
        server = setup.stepped(remind("headers: {Authorization: Bearer key-of-the-gateway}")
                .replace("/remind\"", "/remind?code=key-in-the-query\""));

        assertThat(after(reply(500, "库存\r\n不足 " + "x".repeat(5000))).lastError())
                .hasValue("HTTP 500: 库存 不足 " + "x".repeat(494));
        assertThat(after(reply(401, "got key-of-the-gateway at /remind?code=key-in-the-query, not " + Setup.SECRET))
                        .lastError())
                .hasValue("HTTP 401: got [hidden] at /remind?code=[hidden], not whsec_[hidden]");
        assertThat(after(exchange -> {}).lastError().orElseThrow())
                .startsWith("No reply: ")
                .doesNotContain("key-");
    }

    @Test
    void theReplyIsTheResultUnlessItWasCutOff() {
        server = setup.stepped(remind("keep-history: 1d"));
        String longest = "x".repeat(16 * 1024);

        assertThat(resultAfter("{\"sent\": 1.10}")).hasValue("{\"sent\": 1.10}");
        assertThat(resultAfter(longest)).hasValue(longest);
        assertThat(resultAfter(longest + "x")).isEmpty();
        assertThat(resultAfter("")).isEmpty();
    }

    private Optional<String> resultAfter(String body) {
        TaskInfo task = after(reply(200, body));
        assertThat(task.state()).isEqualTo(TaskState.COMPLETED);
        return queue().result(task.id(), byte[].class).map(bytes -> new String(bytes, UTF_8));
    }

    @Test
    void retryAfterIsCappedAndNeverBelowTheBackOff() {
        server = setup.stepped(remind("retry: {delays: [10s]}"));
        DateTimeFormatter httpDate = DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.ENGLISH);
        ZonedDateTime now = ZonedDateTime.now(ZoneOffset.UTC);

        assertThat(waitAfter(429, httpDate.format(now.plusMinutes(30)))).isBetween(ofMinutes(29), ofMinutes(30));
        assertThat(waitAfter(429, "120")).isEqualTo(ofMinutes(2));
        assertThat(waitAfter(503, "120")).isEqualTo(ofMinutes(2));
        assertThat(waitAfter(429, "20.5")).isEqualTo(Duration.ofMillis(20_500));
        for (String tooLong : new String[] {"31536000", "9".repeat(400), httpDate.format(now.plusYears(1))}) {
            assertThat(waitAfter(429, tooLong)).as(tooLong).isEqualTo(ofHours(1));
        }
        for (String tooShort : new String[] {"0", "-5", "soon", httpDate.format(now.minusDays(1))}) {
            assertThat(waitAfter(429, tooShort)).as(tooShort).isEqualTo(ofSeconds(10));
        }
        assertThat(waitAfter(500, "120")).isEqualTo(ofSeconds(10));
    }

    @Test
    void theGroupWaitsTooAndNoOtherGroupDoes() {
        server = setup.stepped(remind("fair-groups: true, concurrency: 1, retry: {delays: [10s, 10s, 10m, 10m]}"));
        for (int bulk = 0; bulk < 5; bulk++) {
            server.shop()
                    .post(
                            "/api/tasks/bulk",
                            "type",
                            "remind",
                            "tasks",
                            Collections.nCopies(1000, Map.of("group", "busy", "payload", 1)))
                    .ok();
        }
        Map.of("120", ofMinutes(2), "0", ofSeconds(10), "31536000", ofHours(1)).forEach((retryAfter, wait) -> {
            hooks.on(
                    "/remind",
                    exchange -> (exchange.getRequestHeaders()
                                            .getFirst("duetime-group")
                                            .equals("busy")
                                    ? reply(429, "", "Retry-After", retryAfter)
                                    : reply(200, ""))
                            .give(exchange));
            int before = hooks.calls("/remind").size();
            server.schedule("group", "calm");
            server.deliver();

            assertThat(hooks.calls("/remind").stream().skip(before))
                    .extracting(call -> call.header("duetime-group"))
                    .containsExactlyInAnyOrder("busy", "calm");
            GroupInfo busy = queue().group("busy").counts();
            assertThat(busy.waiting()).isEqualTo(5000);
            assertThat(fromNow(busy.pausedUntil().orElseThrow())).isEqualTo(wait);
            setup.clock.advance(wait);
        });
    }

    @Test
    void retryAfterDoesNotEndAPauseThatAnOperatorBeganMeanwhile() {
        server = setup.stepped(remind("fair-groups: true"));
        hooks.on("/remind", exchange -> {
            server.admin()
                    .post("/api/groups/pause", "type", "remind", "group", "g")
                    .ok();
            reply(429, "", "Retry-After", "1").give(exchange);
        });
        server.schedule("group", "g");
        server.deliver();
        setup.clock.advance(ofDays(1));
        server.deliver();

        assertThat(hooks.calls("/remind")).hasSize(1);
        assertThat(queue().group("g").counts().isPaused()).isTrue();
    }

    @Test
    void theDefaultRetriesOutlastThreeDaysWithoutAReceiver() {
        server = setup.stepped(remind(""));
        Instant start = setup.clock.instant();
        TaskInfo task = after(exchange -> {});
        while (fromNow(start).abs().compareTo(ofDays(3)) < 0) {
            setup.clock.set(task.nextRunAt().orElseThrow());
            if (fromNow(start).abs().compareTo(ofDays(3)) >= 0) {
                hooks.on("/remind", reply(200, ""));
            }
            server.deliver();
            task = queue().find(task.id()).orElseThrow();
        }

        assertThat(task.state()).isEqualTo(TaskState.COMPLETED);
    }
}
