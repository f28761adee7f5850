package io.duetime.cron;

import static io.duetime.Cron.Dialect.QUARTZ;
import static io.duetime.Cron.Dialect.SPRING;
import static io.duetime.Cron.Dialect.UNIX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Cron;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronParsingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 9 * * 1           | UNIX
            @daily              | UNIX
            0 0 9 * * 1         | SPRING
            0 0 9 ? * MON#2     | SPRING
            0 0 9 ? * MON-FRI/2 | SPRING
            0 0 9 1 * ?         | SPRING
            0 0 9 ? * 2 *       | QUARTZ
            0 0 9 * * 2 *       | QUARTZ
            """)
    void theNumberOfFieldsPicksTheDialect(String expression, Cron.Dialect dialect) {
        assertThat(Cron.parse(expression).dialect()).isEqualTo(dialect);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "  0  0 9   ? jan,jul Mon-fri ",
                "0\t0\t9\t?\tJAN,JUL\tMON-FRI\r\n",
                "0\u00a00\u00a09 ? JAN,JUL MON-FRI",
                "0\u30000 ９ ？ JAN，JUL MON－FRI"
            })
    void spacingCaseAndFullWidthSignsMakeNoDifference(String typed) {
        Cron clean = Cron.parse("0 0 9 ? JAN,JUL MON-FRI");

        assertThat(Cron.parse(typed)).isEqualTo(clean).hasSameHashCodeAs(clean).hasToString("0 0 9 ? JAN,JUL MON-FRI");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 9 ? january,July monday-Friday | 0 0 9 ? JAN,JUL MON-FRI
            00 05 09 * * *                     | 0 5 9 * * *
            0 0 9 ? * fridayl                  | 0 0 9 * * 5L
            0 0 9 lw * ?                       | 0 0 9 LW * ?
            0 */60 */24 * * *                  | @DAILY
            """)
    void otherSpellingsGiveTheSameTimes(String typed, String usual) {
        assertThat(Cron.parse(typed).preview(Instant.EPOCH, ZoneOffset.UTC, 50))
                .isEqualTo(Cron.parse(usual).preview(Instant.EPOCH, ZoneOffset.UTC, 50));
    }

    @Test
    void theLocaleOfTheJvmDoesNotMatter() {
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(Cron.parse("0 9 * april fri").expression()).isEqualTo("0 9 * APRIL FRI");
            assertThat(Cron.parse("@DAILY").expression()).isEqualTo("@daily");
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void theDialectIsPartOfTheValue() {
        assertThat(Cron.parse("0 0 9 ? * 2", SPRING)).isNotEqualTo(Cron.parse("0 0 9 ? * 2", QUARTZ));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 9 ? * 1     | "1" is Monday in Spring and Sunday in Quartz
            0 0 9 ? * 2-6   | "2-6" is Tuesday to Saturday in Spring and Monday to Friday in Quartz
            0 0 9 ? * MON,3 | "MON,3" is Monday and Wednesday in Spring and Monday and Tuesday in Quartz
            0 0 9 ? * 6L    | "6L" is the last Saturday of the month in Spring and the last Friday of the month in Quartz
            0 0 9 ? * 2#3   | "2#3" is the third Tuesday of the month in Spring and the third Monday of the month in Quartz
            0 0 9 ? * */4   | "*/4" is Monday and Friday in Spring and Thursday and Sunday in Quartz
            0 0 9 ? * 0     | "0" is Sunday in Spring and invalid in Quartz
            0 0 9 ? * L     | "L" is invalid in Spring and Saturday in Quartz
            """)
    void aWeekdayWithTwoReadingsIsRefusedWithBoth(String expression, String readings) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Cron.parse(expression))
                .withMessage(
                        "cron expression \"%s\": day of week: %s; list the days by name, or give the dialect",
                        expression, readings);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            60 * * * * *              | second: "60" is not between 0 and 59
            60 * * * *                | minute: "60" is not between 0 and 59
            0 0 24 * * *              | hour: "24" is not between 0 and 23
            0 0 99999999999 * * *     | hour: "99999999999" is not between 0 and 23
            0 0 9AM * * *             | hour: "9AM" is not a number
            0 0 -1 * * *              | hour: "-1" is not a value, a range like 1-5 or a step like */2
            0 0 1-2-3 * * *           | hour: "1-2-3" is not a value, a range like 1-5 or a step like */2
            0 0 1/ * * *              | hour: "1/" is not a value, a range like 1-5 or a step like */2
            0 0 1,,2 * * *            | hour: its list has an empty item
            0 0 ? * * *               | hour: "?" is not allowed: ? stands alone, as the day of month or the day of week
            0 */0 * * * *             | minute: step "0" is not between 1 and 60; for other periods use Recurrence.every
            0 */90 * * * *            | minute: step "90" is not between 1 and 60; for other periods use Recurrence.every
            0 0 0 0 * *               | day of month: "0" is not between 1 and 31
            0 0 0 32W * *             | day of month: "32" is not between 1 and 31
            0 0 0 W * *               | day of month: "W" needs a day before it, as in 15W
            0 0 0 L-31 * *            | day of month: offset "31" is not between 0 and 30
            0 0 0 * 13 *              | month: "13" is not between 1 and 12
            0 0 0 * MON *             | month: "MON" is neither a number nor a name like JAN
            0 0 0 ? * 8               | day of week: "8" is not between 0 and 7
            0 0 0 ? * 0 *             | day of week: "0" is not between 1 and 7
            0 0 0 ? * MOM             | day of week: "MOM" is neither a number nor a name like MON
            0 0 0 ? * MON#6           | day of week: ordinal "6" is not between 1 and 5
            0 0 0 * * L               | day of week: "L" needs a weekday before it, as in FRIL; only in QUARTZ it means SAT
            0 0 0 * * ? 26            | year: "26" is not between 1970 and 2199
            0 0 0 * * ? 2030-2020     | year: "2030-2020" ends before it starts
            0 0 0 13 * FRI *          | day of month: "13" cannot go with a day of week in QUARTZ; make one of them ?
            0 0 0 30 2 *              | day of month: "30" never comes in month "2", so it would never fire
            0 0 0 31W APR,JUN *       | day of month: "31W" never comes in month "APR,JUN", so it would never fire
            0 0 0 1 * MON#2           | day of month: "1" never comes in month "*" on day of week "MON#2", so it would never fire
            0 0 0 29 2 ? 2025-2027    | year: "2025-2027" has no such day, so it would never fire
            0 0 9, 17 * * *           | a space beside a comma splits the list into two fields
            * * * *                   | it has 4 fields, but 5 (Unix), 6 (Spring) or 7 (Quartz) are needed
            DAILY                     | it has 1 field, but 5 (Unix), 6 (Spring) or 7 (Quartz) are needed
            @reboot                   | it is none of @annually, @daily, @hourly, @midnight, @monthly, @weekly, @yearly
            """)
    void aBadExpressionIsRefusedWithTheFieldAndTheReason(String expression, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Cron.parse(expression))
                .withMessage("cron expression \"%s\": %s", expression, reason);
    }

    @Test
    void aGivenDialectInsistsOnItsFields() {
        assertThatThrownBy(() -> Cron.parse("0 0 9 * * *", UNIX))
                .hasMessageEndingWith("it has 6 fields, but UNIX takes 5 (minute to day of week)");
        assertThatThrownBy(() -> Cron.parse("0 9 * * *", SPRING))
                .hasMessageEndingWith("it has 5 fields, but SPRING takes 6 (second to day of week)");
    }

    @Test
    void blankAndOverlongTextsAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Cron.parse(" \t"))
                .withMessageContaining("must not be blank");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Cron.parse("1,".repeat(5_000_000) + "1 * * * *"))
                .withMessageEndingWith("...\" is longer than the limit of 1000 bytes");
        assertThat(Cron.parse("1,".repeat(495) + "10 * * * *").expression()).hasSize(1000);
    }
}
