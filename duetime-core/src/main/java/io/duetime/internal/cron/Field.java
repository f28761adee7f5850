package io.duetime.internal.cron;

import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.SUNDAY;

import io.duetime.internal.check.Checks;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the numbers, names, ranges and steps of one field. */
final class Field {
    static final Field SECOND = new Field("second", 0, 59, 60, Map.of());
    static final Field MINUTE = new Field("minute", 0, 59, 60, Map.of());
    static final Field HOUR = new Field("hour", 0, 23, 24, Map.of());
    static final Field DAY_OF_MONTH = new Field("day of month", 1, 31, 31, Map.of());
    static final Field MONTH = new Field("month", 1, 12, 12, names(1, 12, Month::of));
    static final Field YEAR = new Field("year", 1970, 2199, 230, Map.of());

    private static final Field UNIX_WEEKDAY = weekday(0, 0, SUNDAY);
    private static final Field SPRING_WEEKDAY = weekday(0, 1, MONDAY);
    private static final Field QUARTZ_WEEKDAY = weekday(1, 1, SUNDAY);
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final Pattern ITEM = Pattern.compile("(?:\\*|([^*/-]+)(?:-([^*/-]+))?)?(?:/([^/]+))?");

    private final String name;
    private final int min;
    private final int max;
    private final int cycle;
    private final Map<String, Integer> names;

    private Field(String name, int min, int max, int cycle, Map<String, Integer> names) {
        this.name = name;
        this.min = min;
        this.max = max;
        this.cycle = cycle;
        this.names = names;
    }

    static Field weekday(Syntax syntax) {
        return switch (syntax) {
            case UNIX -> UNIX_WEEKDAY;
            case SPRING -> SPRING_WEEKDAY;
            case QUARTZ -> QUARTZ_WEEKDAY;
        };
    }

    private static Field weekday(int min, int firstNumber, DayOfWeek firstDay) {
        return new Field(
                "day of week", min, 7, 7, names(firstNumber, 7, number -> firstDay.plus(number - firstNumber)));
    }

    private static Map<String, Integer> names(int first, int count, IntFunction<Enum<?>> named) {
        Map<String, Integer> names = new HashMap<>();
        for (int number = first; number < first + count; number++) {
            String name = named.apply(number).name();
            names.put(name, number);
            names.put(name.substring(0, 3), number);
        }
        return names;
    }

    static List<String> items(String list) {
        return List.of(list.split(",", -1));
    }

    BitSet values(String list) {
        BitSet values = new BitSet();
        items(list).forEach(item -> expand(item).forEach(values::set));
        return values;
    }

    /** Returns the values of one item of a list. */
    IntStream expand(String item) {
        Matcher parts = ITEM.matcher(item);
        if (item.isEmpty()) {
            throw new IllegalArgumentException(name + ": its list has an empty item");
        } else if (item.contains("?")) {
            throw refusal(item, "is not allowed: ? stands alone, as the day of month or the day of week");
        } else if (!parts.matches()) {
            throw refusal(item, "is not a value, a range like 1-5 or a step like */2");
        }
        int step = parts.group(3) == null ? 1 : step(parts.group(3));
        // Spring counts a week from Monday, but starts a range at Sunday as 0.
        int from = this == SPRING_WEEKDAY ? 1 : min;
        int to = max;
        if (parts.group(2) != null) {
            from = this == SPRING_WEEKDAY ? value(parts.group(1)) % cycle : value(parts.group(1));
            to = value(parts.group(2));
        } else if (parts.group(1) != null) {
            from = value(parts.group(1));
            to = parts.group(3) == null ? from : max;
        }
        if (to < from && this == YEAR) {
            throw refusal(item, "ends before it starts");
        }
        int last = to < from ? to + cycle : to;
        return IntStream.iterate(from, value -> value <= last, value -> value + step)
                .map(value -> value > max ? value - cycle : value);
    }

    int value(String text) {
        Integer named = names.get(text);
        if (named != null) {
            return named;
        } else if (!names.isEmpty() && !NUMBER.matcher(text).matches()) {
            throw refusal(text, "is neither a number nor a name like " + (this == MONTH ? "JAN" : "MON"));
        }
        return number("", text, min, max, "");
    }

    /** Other parsers take every 90 minutes for every hour. */
    private int step(String text) {
        return number("step ", text, 1, cycle, "; for other periods use Recurrence.every");
    }

    int number(String role, String text, int lowest, int highest, String hint) {
        String subject = name + ": " + role + Checks.quote(text);
        if (!NUMBER.matcher(text).matches()) {
            throw new IllegalArgumentException(subject + " is not a number");
        }
        double number = Double.parseDouble(text);
        if (number < lowest || number > highest) {
            throw new IllegalArgumentException(subject + " is not between " + lowest + " and " + highest + hint);
        }
        return (int) number;
    }

    boolean isCoveredBy(BitSet values) {
        return values.cardinality() == cycle;
    }

    IllegalArgumentException refusal(String text, String reason) {
        return new IllegalArgumentException(name + ": " + Checks.quote(text) + " " + reason);
    }
}
