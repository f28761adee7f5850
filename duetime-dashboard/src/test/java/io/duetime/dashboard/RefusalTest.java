package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.dashboard.Client.Reply;
import java.util.Base64;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Beside its English detail, a common refusal names a reason, which the page says in the viewer's language. */
class RefusalTest {
    @AutoClose
    static final Served SERVED = new Served(Served.OPEN);

    private static String reasonOf(Reply reply) {
        return (reply.json().path("reason").asText() + " " + reply.json().path("values"))
                .replace("\"", "")
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2030-02-30             | no_such_date {date:2030-02-30,line:1}
            2030-01-01, 10-02      | date_incomplete {line:1}
            2030-05-05             | date_both {date:2030-05-05}
            1960-01-01             | date_outside
            soon                   | no_dates
            2030-03-02..2030-03-01 | range_reversed {first:2030-03-02,last:2030-03-01,line:1}
            2030-03-01..2032-03-01 | range_too_long {first:2030-03-01,last:2032-03-01,line:1}
            """)
    void ofACalendarsDates(String holidays, String reason) {
        assertThat(reasonOf(SERVED.api.post(
                        "/api/calendars/put", "name", "cn", "holidays", holidays, "workdays", "2030-05-05")))
                .startsWith(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 30 2               | cron_field_count {n:3}
            0 1, 2 * * *         | cron_space
            @often               | cron_macro {names:@annually, @daily
            0 0 30 2 *           | cron_never
            0 0 0 ? * 2          | cron_ambiguous {text:2}
            0 0 0 1 * MON 2030   | cron_both_days
            1,,2 * * * *         | cron_empty_item {field:minute}
            */90 * * * *         | cron_step {field:minute,max:60,text:90}
            0 0 32 * *           | cron_range {field:day of month,max:31,min:1,text:32}
            0 0 * * FUN          | cron_item {field:day of week,text:FUN}
            0 */x * * *          | cron_item {field:hour,text:X}
            0 0 W * *            | cron_item {field:day of month,text:W}
            """)
    void ofACronExpression(String cron, String reason) {
        assertThat(reasonOf(SERVED.api.get(
                        "/api/schedules/preview", "type", TYPE, "name", "n", "cron", cron, "zone", "UTC")))
                .startsWith(reason);
    }

    @Test
    void ofNamesLimitsAndTimes() {
        Client api = SERVED.api;
        String webPage = Base64.getEncoder().encodeToString("<!doctype html><html>".getBytes(UTF_8));
        assertThat(reasonOf(api.post("/api/calendars/put", "name", "cn", "fileBase64", webPage)))
                .isEqualTo("not_a_date_file");
        assertThat(reasonOf(api.post("/api/calendars/put", "name", " "))).isEqualTo("missing {field:name}");
        assertThat(reasonOf(api.get("/api/tasks/find", "type", TYPE, "id", "x".repeat(513))))
                .isEqualTo("too_long {field:id,max:512}");
        assertThat(reasonOf(api.get("/api/tasks/find", "type", TYPE, "id", "x")))
                .isEqualTo("not_found {name:x,what:task}");
        assertThat(reasonOf(api.post("/api/types/set-limits", "type", TYPE, "concurrency", 2_000_000)))
                .isEqualTo("out_of_range {field:concurrency,max:1000000,min:1}");
        assertThat(reasonOf(api.post("/api/tasks/reschedule", "type", TYPE, "id", "x", "at", "2999-01-01T00:00:00Z")))
                .isEqualTo("too_far");
    }

    @Test
    void ofRedis() {
        SERVED.shop.damage("broken");
        assertThat(reasonOf(SERVED.api.get("/api/tasks", "type", "broken")))
                .startsWith("redis_failed")
                .contains("WRONGTYPE")
                .doesNotContain("nothing was written");
    }
}
