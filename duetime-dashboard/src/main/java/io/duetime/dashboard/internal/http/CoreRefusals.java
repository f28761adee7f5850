package io.duetime.dashboard.internal.http;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises those refusals of the core that a person can meet on the page. The core gives them only as English text.
 * {@code RefusalTest} provokes each, and so notices when the core changes its words.
 */
final class CoreRefusals {
    private static final int MAX_READ_CHARS = 1000;
    private static final Pattern LINE = Pattern.compile("\\bline (\\d+)[:,]");
    private static final String CRON = "^cron expression .*\": ";
    private static final String CRON_FIELD = CRON + "([a-z ]+): ";
    private static final List<Rule> RULES = List.of(
            rule("redis_silent", "^Redis did not answer within (\\d+) ms", "millis"),
            rule("redis_failed", "^(?:Redis refused the call|The call to Redis failed) \\((.*)\\); ", "cause"),
            rule("cron_field_count", CRON + "it has (\\d+) fields?, but", "n"),
            rule("cron_space", CRON + "a space beside a comma"),
            rule("cron_macro", CRON + "it is none of (.*)", "names"),
            rule("cron_never", CRON + ".* so it would never fire"),
            rule("cron_ambiguous", CRON + "day of week: \"(.*)\" is .* in Spring and", "text"),
            rule("cron_both_days", CRON + ".* cannot go with a day of week"),
            rule("cron_empty_item", CRON_FIELD + "its list has an empty item", "field"),
            rule("cron_step", CRON_FIELD + "step \"(.*)\" is not between 1 and (\\d+)", "field", "text", "max"),
            rule(
                    "cron_range",
                    CRON_FIELD + ".*\"(.*)\" is not between (\\d+) and (\\d+)",
                    "field",
                    "text",
                    "min",
                    "max"),
            rule("cron_item", CRON_FIELD + "[^\"]*\"(.*)\" ", "field", "text"),
            rule("out_of_range", "^(\\w+)(?: limit)? must be between (\\d+) and (\\d+)", "field", "min", "max"),
            rule("missing", "^(?:\\w+ )?(\\w+) must not be blank", "field"),
            rule("too_long", "^(?:\\w+ )?(\\w+) \".*\" is longer than the limit of (\\d+) bytes", "field", "max"),
            rule("too_far", "is beyond the limit of 100 years"),
            rule("no_such_date", "there is no such date as \"(.*)\"", "date"),
            rule("date_incomplete", "holds a date that is not complete"),
            rule("date_both", "(\\S+) is listed both as a holiday and as a workday", "date"),
            rule("date_outside", "date (\\S+) is outside the years 1970 to (\\d+)", "date", "max"),
            rule("no_dates", "there is no date in it"),
            rule("range_reversed", "(\\S+) to (\\S+) ends before it starts", "first", "last"),
            rule("range_too_long", "(\\S+) to (\\S+) is longer than a year", "first", "last"),
            rule("not_a_date_file", "this is a web page, JSON, a PDF or a workbook"));

    private CoreRefusals() {}

    static Problem.@Nullable Reason reasonOf(@Nullable String detail) {
        if (detail == null) {
            return null;
        }
        String text = detail.substring(0, Math.min(detail.length(), MAX_READ_CHARS));
        for (Rule rule : RULES) {
            Matcher match = rule.pattern().matcher(text);
            if (match.find()) {
                Map<String, String> values = new HashMap<>();
                for (int i = 0; i < rule.names().size(); i++) {
                    values.put(rule.names().get(i), match.group(i + 1));
                }
                LINE.matcher(text).results().findFirst().ifPresent(line -> values.put("line", line.group(1)));
                return new Problem.Reason(rule.reason(), values);
            }
        }
        return null;
    }

    private static Rule rule(String reason, String regex, String... names) {
        return new Rule(reason, Pattern.compile(regex), List.of(names));
    }

    /** The names are those of the pattern's groups, in order. */
    private record Rule(String reason, Pattern pattern, List<String> names) {}
}
