package io.duetime.internal.cron;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntFunction;

/** The day-of-week field. Whatever the dialect, Monday is 1 and Sunday is 7 here. */
record Weekdays(BitSet plain, Set<Nth> nths) {
    /** {@code MON#2}, or {@code MONL} with the ordinal {@link #LAST}. */
    record Nth(DayOfWeek weekday, int ordinal) {
        static final int LAST = 0;

        boolean matches(LocalDate date) {
            int day = date.getDayOfMonth();
            return date.getDayOfWeek() == weekday
                    && (ordinal == LAST ? day + 7 > date.lengthOfMonth() : (day + 6) / 7 == ordinal);
        }
    }

    static Weekdays parse(String text, Syntax syntax) {
        Field field = Field.weekday(syntax);
        IntFunction<DayOfWeek> weekday = number -> DayOfWeek.SUNDAY.plus(syntax == Syntax.QUARTZ ? number - 1 : number);
        Weekdays days = new Weekdays(new BitSet(), new LinkedHashSet<>());
        for (String item : Field.items(text.equals("?") ? "*" : text)) {
            int hash = item.indexOf('#');
            if (hash >= 0) {
                int ordinal = field.number("ordinal ", item.substring(hash + 1), 1, 5, "");
                days.nths.add(new Nth(weekday.apply(field.value(item.substring(0, hash))), ordinal));
            } else if (item.equals("L") && syntax == Syntax.QUARTZ) {
                days.plain.set(DayOfWeek.SATURDAY.getValue());
            } else if (item.equals("L")) {
                throw field.refusal(item, "needs a weekday before it, as in FRIL; only in QUARTZ it means SAT");
            } else if (item.endsWith("L")) {
                days.nths.add(new Nth(weekday.apply(field.value(item.substring(0, item.length() - 1))), Nth.LAST));
            } else {
                field.expand(item).mapToObj(weekday).forEach(day -> days.plain.set(day.getValue()));
            }
        }
        return days;
    }

    boolean isEveryDay() {
        return plain.cardinality() == 7;
    }

    boolean matches(LocalDate date) {
        return plain.get(date.getDayOfWeek().getValue()) || nths.stream().anyMatch(nth -> nth.matches(date));
    }
}
