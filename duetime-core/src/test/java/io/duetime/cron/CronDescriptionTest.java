package io.duetime.cron;

import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Cron;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronDescriptionTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            * * * * * *              | Every second                                                 | 每秒
            */10 * * * * *           | Every 10 seconds                                             | 每10秒
            * * * * *                | Every minute                                                 | 每分钟
            0 0/15 * * * ?           | Every 15 minutes                                             | 每15分钟
            */25 * * * *             | At minutes 0, 25 and 50 of every hour                        | 每小时的第0、25、50分
            30 * * * * *             | At second 30 of every minute                                 | 每分钟的第30秒
            30 */5 * * * *           | At second 30, every 5 minutes                                | 每5分钟的第30秒
            * 5 * * * *              | Every second of minute 5 of every hour                       | 每小时的第5分的每秒
            @hourly                  | Every hour                                                   | 每小时
            25 * * * *               | At minute 25 of every hour                                   | 每小时的第25分
            30 */2 * * *             | At minute 30, every 2 hours                                  | 每2小时的第30分
            30 9-17 * * *            | Every hour from 09:30 to 17:30                               | 09:30至17:30，每小时
            */5 1,3,9-17 * * *       | Every 5 minutes of hours 1, 3 and 9 to 17                    | 1、3、9至17点的每5分钟
            0 30 2 * * *             | At 02:30 every day                                           | 每天，02:30
            15 30 9,17 * * *         | At 09:30:15 and 17:30:15 every day                           | 每天，09:30:15、17:30:15
            */20 9-17 * * 7          | Every 20 minutes from 09:00 to 17:59 on Sunday               | 周日，09:00至17:59，每20分钟
            0 0 9 * * mon-fri        | At 09:00 on Monday to Friday                                 | 周一至周五，09:00
            0 9 * 6-8 1              | At 09:00 on Monday in June to August                         | 6月至8月的周一，09:00
            0 0 0 29 2 *             | At 00:00 on day 29 of February                               | 2月29日，00:00
            0 0 0 13 * FRI           | At 00:00 on day 13 of the month if that is Friday            | 每月13日且为周五，00:00
            0 0 13 * 5               | At 00:00 on day 13 of the month and on Friday                | 每月13日以及周五，00:00
            0 0 1-31 * 5             | At 00:00 every day                                           | 每天，00:00
            0 0 0 15,L * ?           | At 00:00 on day 15 and the last day of the month             | 每月15日、最后一天，00:00
            0 0 0 L-3 * ?            | At 00:00 on the last day minus 3 of the month                | 每月最后一天往前第3天，00:00
            0 0 0 1W * ?             | At 00:00 on the weekday nearest day 1 of the month           | 每月离1日最近的工作日，00:00
            0 0 0 LW * ?             | At 00:00 on the last weekday of the month                    | 每月最后一个工作日，00:00
            0 30 17 * * 2#3          | At 17:30 on the third Tuesday of the month                   | 每月第三个周二，17:30
            0 15 10 ? * 6L *         | At 10:15 on the last Friday of the month                     | 每月最后一个周五，10:15
            0 0 20 19 8 ? 2019       | At 20:00 on day 19 of August in 2019                         | 2019年8月19日，20:00
            """)
    void describesInEnglishAndChinese(String expression, String english, String chinese) {
        assertThat(Cron.parse(expression).describe(Locale.US)).isEqualTo(english);
        assertThat(Cron.parse(expression).describe(Locale.SIMPLIFIED_CHINESE)).isEqualTo(chinese);
    }

    @Test
    void otherLanguagesGetEnglish() {
        assertThat(Cron.parse("0 9 * * 1").describe(Locale.forLanguageTag("ar-EG")))
                .isEqualTo("At 09:00 on Monday");
    }
}
