package io.duetime.internal.cron;

import java.util.Locale;

/** Says when a pattern fires. It reads the matched values and not the text, so it cannot disagree with the times. */
public final class Describer {
    private Describer() {}

    public static String describe(CronPattern pattern, Locale locale) {
        Language language = Language.of(locale);
        Dates dates = pattern.dates;
        TimeWords times = new TimeWords(language, pattern.times);
        boolean isDaily = dates.isEveryDay()
                && Field.MONTH.isCoveredBy(dates.months())
                && dates.years().isEmpty();
        String text = isDaily && !times.areListed()
                ? times.describe()
                : language.say(Phrase.TIME_AND_DATE, times.describe(), new DateWords(language).describe(dates));
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
