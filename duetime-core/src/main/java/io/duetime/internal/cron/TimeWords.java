package io.duetime.internal.cron;

import java.time.LocalTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Describes the times of day. */
final class TimeWords {
    private static final int MAX_LISTED = 6;

    private record Unit(BitSet values, int cycle, Phrase name, Phrase numbers) {
        boolean isSingle() {
            return values.cardinality() == 1;
        }

        boolean isZero() {
            return values.length() == 1;
        }

        /** Returns the distance of values that are evenly spaced from 0 all the way round, and otherwise 0. */
        int step() {
            int step = cycle / values.cardinality();
            boolean isEven =
                    step * values.cardinality() == cycle && values.stream().allMatch(value -> value % step == 0);
            return isEven && !isSingle() ? step : 0;
        }

        boolean isOneRun() {
            return values.length() - values.nextSetBit(0) == values.cardinality();
        }
    }

    private final Language language;
    private final Unit seconds;
    private final Unit minutes;
    private final Unit hours;

    TimeWords(Language language, TimesOfDay times) {
        this.language = language;
        this.seconds = new Unit(times.seconds(), 60, Phrase.SECOND, Phrase.SECOND_NUMBERS);
        this.minutes = new Unit(times.minutes(), 60, Phrase.MINUTE, Phrase.MINUTE_NUMBERS);
        this.hours = new Unit(times.hours(), 24, Phrase.HOUR, Phrase.HOUR_NUMBERS);
    }

    /** Tells whether the times are few enough to be named one by one. */
    boolean areListed() {
        return hours.values.cardinality() * minutes.values.cardinality() * seconds.values.cardinality() <= MAX_LISTED;
    }

    String describe() {
        if (areListed()) {
            return language.say(Phrase.AT_TIMES, language.list(clockTimes()));
        } else if (seconds.isZero() && minutes.isZero() && hours.step() > 0) {
            return every(hours);
        } else if (seconds.isSingle() && minutes.isSingle() && hours.isOneRun() && hours.step() == 0) {
            List<String> times = clockTimes();
            return during(
                    language.say(Phrase.EVERY_ONE, language.say(Phrase.HOUR)),
                    times.get(0),
                    times.get(times.size() - 1));
        }
        return unitByUnit(seconds.isZero() ? List.of(minutes, hours) : List.of(seconds, minutes, hours));
    }

    private String unitByUnit(List<Unit> units) {
        Unit finest = units.get(0);
        boolean repeats = finest.step() > 0;
        boolean once = finest.isSingle();
        String text = repeats ? every(finest) : language.say(Phrase.AT_TIMES, numbers(finest));
        for (Unit unit : units.subList(1, units.size())) {
            if (unit.step() == 1) {
                text = repeats ? text : language.say(Phrase.OF, text, every(unit));
                repeats = true;
            } else if (unit.step() > 0 && once) {
                text = language.say(Phrase.REPEATED, text, every(unit));
                repeats = true;
            } else if (unit.name == Phrase.HOUR && repeats && unit.isOneRun()) {
                text = during(text, clock(unit.values.nextSetBit(0), 0, 0), clock(unit.values.length() - 1, 59, 0));
            } else {
                text = language.say(Phrase.OF, text, numbers(unit));
                repeats = false;
            }
            once &= unit.isSingle();
        }
        return text;
    }

    private String every(Unit unit) {
        String name = language.say(unit.name);
        return unit.step() == 1
                ? language.say(Phrase.EVERY_ONE, name)
                : language.say(Phrase.EVERY_FEW, unit.step(), name);
    }

    private String numbers(Unit unit) {
        return language.numbers(unit.numbers, unit.values);
    }

    private String during(String text, String from, String to) {
        return language.say(Phrase.DURING, text, language.say(Phrase.SPAN, from, to));
    }

    private List<String> clockTimes() {
        List<String> times = new ArrayList<>();
        for (int hour : hours.values.stream().toArray()) {
            for (int minute : minutes.values.stream().toArray()) {
                seconds.values.stream().forEach(second -> times.add(clock(hour, minute, second)));
            }
        }
        return times;
    }

    private static String clock(int hour, int minute, int second) {
        return LocalTime.of(hour, minute, second).toString();
    }
}
