package io.duetime.internal.cron;

import java.time.DayOfWeek;
import java.time.YearMonth;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The day-of-month field. */
record MonthDays(BitSet plain, Set<Moving> moving) {
    private static final Pattern FROM_END = Pattern.compile("L(?:-([^W]*))?(W)?");

    /** A day that depends on the month: {@code L}, {@code L-3}, {@code 15W} or {@code LW}. */
    record Moving(boolean fromEnd, int number, boolean nearestWeekday) {
        /** Returns the day, or 0 in a month that is too short. */
        int in(YearMonth month) {
            int length = month.lengthOfMonth();
            int day = fromEnd ? length - number : number;
            if (day < 1 || day > length) {
                return 0;
            }
            DayOfWeek weekday = month.atDay(day).getDayOfWeek();
            if (nearestWeekday && weekday == DayOfWeek.SATURDAY) {
                return day == 1 ? day + 2 : day - 1;
            } else if (nearestWeekday && weekday == DayOfWeek.SUNDAY) {
                return day == length ? day - 2 : day + 1;
            }
            return day;
        }
    }

    static MonthDays parse(String text) {
        Field field = Field.DAY_OF_MONTH;
        MonthDays days = new MonthDays(new BitSet(), new LinkedHashSet<>());
        for (String item : Field.items(text.equals("?") ? "*" : text)) {
            Matcher fromEnd = FROM_END.matcher(item);
            if (fromEnd.matches()) {
                int offset = fromEnd.group(1) == null ? 0 : field.number("offset ", fromEnd.group(1), 0, 30, "");
                days.moving.add(new Moving(true, offset, fromEnd.group(2) != null));
            } else if (item.equals("W")) {
                throw field.refusal(item, "needs a day before it, as in 15W");
            } else if (item.endsWith("W")) {
                days.moving.add(new Moving(false, field.value(item.substring(0, item.length() - 1)), true));
            } else {
                field.expand(item).forEach(days.plain::set);
            }
        }
        return days;
    }

    boolean isEveryDay() {
        return Field.DAY_OF_MONTH.isCoveredBy(plain);
    }

    boolean matches(YearMonth month, int day) {
        return plain.get(day) || moving.stream().anyMatch(one -> one.in(month) == day);
    }
}
