package io.duetime.internal.cron;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Words, lists and ranges in one language. */
enum Language {
    ENGLISH(Locale.ENGLISH, TextStyle.FULL),
    CHINESE(Locale.SIMPLIFIED_CHINESE, TextStyle.SHORT);

    private final Locale locale;
    private final TextStyle names;

    Language(Locale locale, TextStyle names) {
        this.locale = locale;
        this.names = names;
    }

    static Language of(Locale locale) {
        return locale.getLanguage().equals(CHINESE.locale.getLanguage()) ? CHINESE : ENGLISH;
    }

    String say(Phrase phrase, Object... parts) {
        return String.format(Locale.ROOT, this == CHINESE ? phrase.chinese : phrase.english, parts);
    }

    String month(int number) {
        return Month.of(number).getDisplayName(names, locale);
    }

    String weekday(int number) {
        return DayOfWeek.of(number).getDisplayName(names, locale);
    }

    String list(List<String> items) {
        int last = items.size() - 1;
        return last == 0
                ? items.get(0)
                : say(Phrase.AND, String.join(say(Phrase.COMMA), items.subList(0, last)), items.get(last));
    }

    /** Names the values one by one, and three or more in a row as a range. */
    List<String> items(BitSet values, IntFunction<String> name) {
        List<String> items = new ArrayList<>();
        int from = values.nextSetBit(0);
        while (from >= 0) {
            int to = values.nextClearBit(from) - 1;
            boolean isRange = to - from >= 2;
            items.add(isRange ? say(Phrase.RANGE, name.apply(from), name.apply(to)) : name.apply(from));
            from = values.nextSetBit((isRange ? to : from) + 1);
        }
        return items;
    }

    /** Fills a phrase with the numbers, and with the English plural ending. */
    String numbers(Phrase phrase, BitSet values) {
        return say(phrase, list(items(values, Integer::toString)), values.cardinality() > 1 ? "s" : "");
    }
}
