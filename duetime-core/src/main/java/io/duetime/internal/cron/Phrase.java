package io.duetime.internal.cron;

/** The pieces of a description, in English and in Simplified Chinese. */
enum Phrase {
    COMMA(", ", "、"),
    AND("%s and %s", "%s、%s"),
    RANGE("%s to %s", "%s至%s"),
    TIME_AND_DATE("%s %s", "%2$s，%1$s"),

    AT_TIMES("at %s", "%s"),
    EVERY_ONE("every %s", "每%s"),
    EVERY_FEW("every %s %ss", "每%s%s"),
    SECOND("second", "秒"),
    MINUTE("minute", "分钟"),
    HOUR("hour", "小时"),
    SECOND_NUMBERS("second%2$s %1$s", "第%s秒"),
    MINUTE_NUMBERS("minute%2$s %1$s", "第%s分"),
    HOUR_NUMBERS("hour%2$s %1$s", "%s点"),
    OF("%s of %s", "%2$s的%1$s"),
    REPEATED("%s, %s", "%2$s的%1$s"),
    SPAN("from %s to %s", "%s至%s"),
    DURING("%s %s", "%2$s，%1$s"),

    EVERY_DAY("every day", "每天"),
    ON("on %s", "%s"),
    DAY_NUMBERS("day%2$s %1$s", "%s日"),
    LAST_DAY("the last day", "最后一天"),
    BEFORE_LAST_DAY("the last day minus %s", "最后一天往前第%s天"),
    LAST_WEEKDAY("the last weekday", "最后一个工作日"),
    NEAREST_WEEKDAY("the weekday nearest %s", "离%s最近的工作日"),
    OF_MONTHS("%s of %s", "%2$s%1$s"),
    THE_MONTH("the month", "每月"),
    LAST("the last %s", "最后一个%s"),
    FIRST("the first %s", "第一个%s"),
    SECOND_ONE("the second %s", "第二个%s"),
    THIRD("the third %s", "第三个%s"),
    FOURTH("the fourth %s", "第四个%s"),
    FIFTH("the fifth %s", "第五个%s"),
    BOTH_DAYS("%s if that is %s", "%s且为%s"),
    EITHER_DAY("%s and on %s", "%s以及%s"),
    IN_MONTHS("%s in %s", "%2$s的%1$s"),
    IN_YEARS("%s in %s", "%2$s年%1$s");

    final String english;
    final String chinese;

    Phrase(String english, String chinese) {
        this.english = english;
        this.chinese = chinese;
    }
}
