package io.duetime.dashboard;

import static io.duetime.dashboard.Shop.TYPE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Collections;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadRequestTest {
    @AutoClose
    static final Served SERVED = new Served(Served.OPEN);

    final Client api = SERVED.api;

    @AfterEach
    void nothingWasWritten() {
        assertThat(SERVED.shop.duetime.admin().types()).containsExactly(TYPE);
        assertThat(SERVED.shop.stats().waiting()).isZero();
        assertThat(SERVED.shop.stats().hasLimitsOverride()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /api/tasks                                  | 400 | type is missing
            /api/tasks?type=nothing                     | 404 | no type "nothing"
            /api/tasks?type=$&state=lost                | 400 | state must be one of [waiting, running, completed, dead]
            /api/tasks?type=$&limit=201                 | 400 | limit must be a whole number from 1 to 200, but is "201"
            /api/tasks?type=$&limit=0                   | 400 | limit must be
            /api/tasks?type=$&limit=99999999999999999999| 400 | limit must be
            /api/tasks?type=$&limit=1&limit=2           | 400 | "limit" is given twice
            /api/tasks?type=$&page=2                    | 400 | "page" is not one of
            /api/tasks?type=$&cursor=***                | 400 | cursor
            /api/tasks?type=$&cursor=AAAA               | 400 | cursor
            /api/tasks/find?type=$&id=                  | 400 | id
            /api/schedules?cursor=zz                    | 400 | cursor
            /api/schedules?cursor=6162                  | 400 | cursor
            /api/schedules/find?type=$&name=x           | 404 | no schedule "x"
            /api/forecast?steps=201                     | 400 | steps must be
            /api/forecast?stepMillis=0                  | 400 | stepMillis must be
            /api/dead/replay                            | 405 | takes POST
            /api/nothing                                | 404 | no route
            """)
    void aBadQueryIsRefusedByItsCause(String address, int status, String cause) {
        api.send("GET", address.replace("$", URLEncoder.encode(TYPE, UTF_8)), null)
                .isProblem(status, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tasks             | ''                                            | 400 | must be a JSON object
            tasks             | [1]                                           | 400 | must be a JSON object
            tasks             | {$,                                           | 400 | not valid JSON
            tasks             | {$,"payload":1}{}                             | 400 | not valid JSON
            tasks             | {$,$,"payload":1}                             | 400 | Duplicate field
            tasks             | {$}                                           | 400 | give payload
            tasks             | {$,"payload":1,"payloadText":"1"}             | 400 | only one of [payload, payloadText]
            tasks             | {$,"payloadBase64":"*"}                       | 400 | payloadBase64 cannot be read
            tasks             | {$,"payloadText":"\\ud800"}                   | 400 | payloadText cannot be read
            tasks             | {$,"payload":1,"after":5}                     | 400 | "after" is not one of
            tasks             | {$,"payload":1,"id":42}                       | 400 | id must be a string
            tasks             | {$,"payload":1,"id":"~~x"}                    | 400 | reserved
            tasks             | {$,"payload":1,"at":"2030-01-01T08:00"}       | 400 | at must be a time with its offset
            tasks             | {$,"payload":1,"at":"9999-01-01T08:00Z"}      | 400 | 100 years
            tasks             | {$,"payload":1,"at":"+999999999-01-01T08:00Z"}| 400 | 100 years
            tasks             | {$,"payload":1,"afterMillis":1.5}             | 400 | afterMillis must be a whole number
            tasks             | {$,"payload":1,"replacing":"yes"}             | 400 | replacing must be true or false
            tasks             | {$,"payload":1,"headers":{"a":1}}             | 400 | each of headers must be a string
            tasks             | {"type":"oders","payload":1}                  | 404 | no type "oders"
            tasks/reschedule  | {$,"id":"a"}                                  | 400 | give at or afterMillis
            tasks/cancel      | {$,"id":"a"}                                  | 404 | no waiting or running task "a"
            types/pause       | {"type":"oders"}                              | 404 | no type "oders"
            types/set-limits  | {$,"concurrency":0}                           | 400 | concurrency must be
            types/set-limits  | {$,"concurrency":2000000}                     | 400 | concurrency limit
            types/set-limits  | {$,"rate":5}                                  | 400 | ratePeriodMillis is missing
            dead/replay       | {$,"keys":[]}                                 | 400 | keys must be an array of 1 to 200
            dead/delete       | {$}                                           | 400 | keys is missing
            schedules/trigger | {$,"name":"x"}                                | 404 | no schedule "x"
            """)
    void aBadBodyIsRefusedByItsCause(String route, String body, int status, String cause) {
        api.send("POST", "/api/" + route, body.replace("$", "\"type\":\"" + TYPE + "\""))
                .isProblem(status, cause);
    }

    @Test
    void whatIsOverALimitIsRefused() {
        api.post("/api/tasks", "type", TYPE, "payloadText", "x".repeat(2 * 1024 * 1024))
                .isProblem(413, "2097152 bytes");
        api.post("/api/tasks", "type", TYPE, "payloadText", "x".repeat(1024 * 1024 + 1))
                .isProblem(400, "payload");
        api.post("/api/dead/delete", "type", TYPE, "keys", Collections.nCopies(201, "k"))
                .isProblem(400, "1 to 200");
        api.send("POST", "/api/tasks", "{\"payload\":" + "[".repeat(100_000)).isProblem(400, "nesting depth");
        SERVED.anonymous.form("/", "token", "x".repeat(17 * 1024)).isProblem(413, "16384 bytes");
    }

    @Test
    void aFormIsNotTakenForJson() {
        api.form("/api/types/pause", "type", TYPE).isProblem(415, "application/json");
    }
}
