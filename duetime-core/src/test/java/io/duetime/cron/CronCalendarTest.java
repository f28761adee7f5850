package io.duetime.cron;

import static io.duetime.Cron.Dialect.SPRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Cron;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class CronCalendarTest {
    @ParameterizedTest(name = "{0} {1} in {2} after {3}")
    @CsvFileSource(resources = "calendar.tsv", delimiter = '\t', numLinesToSkip = 1)
    void firesAtTheListedTimes(Cron.Dialect dialect, String expression, ZoneId zone, Instant after, String times) {
        assertThat(Cron.parse(expression, dialect).preview(after, zone, 3)).isEqualTo(instants(times));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a gap at midnight        | 0 0 0 * * *       | America/Sao_Paulo   | 2018-11-03T03:00:00Z | 2018-11-04T03:00:00Z 2018-11-05T02:00:00Z
            a gap of half an hour    | 0 15 2 * * *      | Australia/Lord_Howe | 2026-10-03T00:00:00Z | 2026-10-03T15:30:00Z 2026-10-04T15:15:00Z
            a gap of a day           | 0 0 9 * * *       | Pacific/Apia        | 2011-12-29T19:00:00Z | 2011-12-30T10:00:00Z 2011-12-30T19:00:00Z
            in a gap and at its end  | 0 0 2,3 * * *     | Europe/Berlin       | 2027-03-28T00:00:00Z | 2027-03-28T01:00:00Z 2027-03-29T00:00:00Z
            from the second pass     | 0 45 2,3 * * *    | Europe/Berlin       | 2017-10-29T01:15:00Z | 2017-10-29T02:45:00Z 2017-10-30T01:45:00Z
            all hours, written out   | 0 30 0-23 * * *   | Europe/Berlin       | 2017-10-29T00:00:00Z | 2017-10-29T00:30:00Z 2017-10-29T01:30:00Z
            a last day that repeats  | 0 30 * 16 2 ? 2019| America/Sao_Paulo   | 2019-02-17T01:45:00Z | 2019-02-17T02:30:00Z
            no leap day in 2100      | 0 0 0 29 2 *      | UTC                 | 2096-03-01T00:00:00Z | 2104-02-29T00:00:00Z 2108-02-29T00:00:00Z
            a leap day on Monday     | 0 0 0 29 2 MON    | UTC                 | 2045-01-01T00:00:00Z | 2072-02-29T00:00:00Z 2112-02-29T00:00:00Z
            30W stays in its month   | 0 0 0 30W * ?     | UTC                 | 2025-11-01T00:00:00Z | 2025-11-28T00:00:00Z 2025-12-30T00:00:00Z
            L-2W                     | 0 0 0 L-2W * ?    | UTC                 | 2026-03-01T00:00:00Z | 2026-03-30T00:00:00Z 2026-04-28T00:00:00Z
            L-30 needs a long month  | 0 0 0 L-30 * ?    | UTC                 | 2026-01-02T00:00:00Z | 2026-03-01T00:00:00Z 2026-05-01T00:00:00Z
            weekdays that wrap       | 0 0 0 ? * SAT-MON | UTC                 | 2026-01-04T12:00:00Z | 2026-01-05T00:00:00Z 2026-01-10T00:00:00Z
            months that wrap         | 0 0 0 1 DEC-JAN ? | UTC                 | 2026-02-01T00:00:00Z | 2026-12-01T00:00:00Z 2027-01-01T00:00:00Z
            a step over a wrap       | 0 0 23-3/2 * * ?  | UTC                 | 2026-01-01T23:00:00Z | 2026-01-02T01:00:00Z 2026-01-02T03:00:00Z
            a step without a start   | 0 /20 * * * ? *   | UTC                 | 2026-01-01T00:00:00Z | 2026-01-01T00:20:00Z 2026-01-01T00:40:00Z
            Quartz's lone L          | 0 0 0 ? * L *     | UTC                 | 2026-01-01T00:00:00Z | 2026-01-03T00:00:00Z 2026-01-10T00:00:00Z
            a step in years          | 0 0 0 1 1 ? 2030/5| UTC                 | 2026-01-01T00:00:00Z | 2030-01-01T00:00:00Z 2035-01-01T00:00:00Z
            Unix: a star needs both  | 0 0 */2 * MON     | UTC                 | 2026-01-01T00:00:00Z | 2026-01-05T00:00:00Z 2026-01-19T00:00:00Z
            Unix: one day is enough  | 0 0 30 2 MON      | UTC                 | 2026-01-01T00:00:00Z | 2026-02-02T00:00:00Z 2026-02-09T00:00:00Z
            Unix: weeks from Sunday  | 0 0 * * */3       | UTC                 | 2026-01-01T00:00:00Z | 2026-01-03T00:00:00Z 2026-01-04T00:00:00Z
            Unix: up to Sunday       | 0 0 * * SAT-SUN   | UTC                 | 2026-01-03T00:00:00Z | 2026-01-04T00:00:00Z 2026-01-10T00:00:00Z
            """)
    void handlesTheEdgesOfTheCalendar(String edge, String expression, ZoneId zone, Instant after, String times) {
        assertThat(Cron.parse(expression).preview(after, zone, 2)).isEqualTo(instants(times));
    }

    @ParameterizedTest
    @CsvSource({
        "@yearly, 2027-01-01T00:00:00Z",
        "@annually, 2027-01-01T00:00:00Z",
        "@monthly, 2026-02-01T00:00:00Z",
        "@weekly, 2026-01-04T00:00:00Z",
        "@daily, 2026-01-02T00:00:00Z",
        "@midnight, 2026-01-02T00:00:00Z",
        "@hourly, 2026-01-01T01:00:00Z"
    })
    void macrosMeanTheSameInEveryDialect(String macro, Instant next) {
        for (Cron.Dialect dialect : Cron.Dialect.values()) {
            assertThat(Cron.parse(macro, dialect).next(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC))
                    .contains(next);
        }
    }

    @Test
    void theZoneOfTheJvmDoesNotMatter() {
        TimeZone original = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(Cron.parse("0 30 2 * * *").next(Instant.parse("2027-03-13T12:00:00Z"), ZoneOffset.UTC))
                    .contains(Instant.parse("2027-03-14T02:30:00Z"));
        } finally {
            TimeZone.setDefault(original);
        }
    }

    @Test
    void takesTheMostDistantInstants() {
        ZoneId zone = ZoneId.of("Europe/Berlin");
        for (String expression : List.of("0 0 9 * * *", "0 0 * * * *")) {
            assertThat(Cron.parse(expression, SPRING).next(Instant.MAX, zone)).isEmpty();
            assertThat(Cron.parse(expression, SPRING).next(Instant.MIN, zone)).isPresent();
        }
    }

    @Test
    void aPreviewHasALimit() {
        Cron cron = Cron.parse("* * * * * *");

        assertThat(cron.preview(Instant.EPOCH, ZoneOffset.UTC, 0)).isEmpty();
        assertThat(cron.preview(Instant.EPOCH, ZoneOffset.UTC, 10_000)).endsWith(Instant.ofEpochSecond(10_000));
        assertThatThrownBy(() -> cron.preview(Instant.EPOCH, ZoneOffset.UTC, 10_001))
                .hasMessage("preview count must be between 0 and 10000, but is 10001");
    }

    private static List<Instant> instants(String times) {
        return Arrays.stream(times.split(" ", -1)).map(Instant::parse).toList();
    }
}
