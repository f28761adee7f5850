package io.duetime.internal.cron;

import java.util.ArrayList;
import java.util.List;

/** Describes the dates. */
final class DateWords {
    private static final List<Phrase> ORDINALS =
            List.of(Phrase.LAST, Phrase.FIRST, Phrase.SECOND_ONE, Phrase.THIRD, Phrase.FOURTH, Phrase.FIFTH);

    private final Language language;

    DateWords(Language language) {
        this.language = language;
    }

    String describe(Dates dates) {
        String text = withinYear(dates);
        return dates.years().isEmpty()
                ? text
                : language.say(Phrase.IN_YEARS, text, language.list(language.items(dates.years(), Integer::toString)));
    }

    private String withinYear(Dates dates) {
        boolean everyMonth = Field.MONTH.isCoveredBy(dates.months());
        String theMonth = language.say(Phrase.THE_MONTH);
        String months = everyMonth ? theMonth : language.list(language.items(dates.months(), language::month));
        String text;
        if (dates.isEveryDay()) {
            text = language.say(Phrase.EVERY_DAY);
        } else if (dates.weekdays().isEveryDay()) {
            return language.say(Phrase.ON, monthDays(dates.days(), months));
        } else if (dates.days().isEveryDay()) {
            text = language.say(Phrase.ON, weekdays(dates.weekdays()));
        } else {
            Phrase join = dates.eitherDay() ? Phrase.EITHER_DAY : Phrase.BOTH_DAYS;
            text = language.say(
                    Phrase.ON, language.say(join, monthDays(dates.days(), theMonth), weekdays(dates.weekdays())));
        }
        return everyMonth ? text : language.say(Phrase.IN_MONTHS, text, months);
    }

    String weekdays(Weekdays weekdays) {
        List<String> items = language.items(weekdays.plain(), language::weekday);
        for (Weekdays.Nth nth : weekdays.nths()) {
            String day = language.say(
                    ORDINALS.get(nth.ordinal()), language.weekday(nth.weekday().getValue()));
            items.add(language.say(Phrase.OF_MONTHS, day, language.say(Phrase.THE_MONTH)));
        }
        return language.list(items);
    }

    private String monthDays(MonthDays days, String months) {
        List<String> items = new ArrayList<>();
        if (!days.plain().isEmpty()) {
            items.add(language.numbers(Phrase.DAY_NUMBERS, days.plain()));
        }
        days.moving().forEach(day -> items.add(moving(day)));
        return language.say(Phrase.OF_MONTHS, language.list(items), months);
    }

    private String moving(MonthDays.Moving day) {
        if (day.fromEnd() && day.number() == 0) {
            return language.say(day.nearestWeekday() ? Phrase.LAST_WEEKDAY : Phrase.LAST_DAY);
        }
        String target = language.say(day.fromEnd() ? Phrase.BEFORE_LAST_DAY : Phrase.DAY_NUMBERS, day.number(), "");
        return day.nearestWeekday() ? language.say(Phrase.NEAREST_WEEKDAY, target) : target;
    }
}
