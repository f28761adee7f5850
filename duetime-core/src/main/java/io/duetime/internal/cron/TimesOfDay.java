package io.duetime.internal.cron;

import java.time.LocalTime;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The times of day at which an expression fires. */
record TimesOfDay(BitSet hours, BitSet minutes, BitSet seconds) {
    /** Returns the first time that is not before this one. */
    @Nullable
    LocalTime first(LocalTime from) {
        for (int hour = hours.nextSetBit(from.getHour()); hour >= 0; hour = hours.nextSetBit(hour + 1)) {
            boolean sameHour = hour == from.getHour();
            int minute = minutes.nextSetBit(sameHour ? from.getMinute() : 0);
            for (; minute >= 0; minute = minutes.nextSetBit(minute + 1)) {
                int second = seconds.nextSetBit(sameHour && minute == from.getMinute() ? from.getSecond() : 0);
                if (second >= 0) {
                    return LocalTime.of(hour, minute, second);
                }
            }
        }
        return null;
    }

    LocalTime earliest() {
        return LocalTime.of(hours.nextSetBit(0), minutes.nextSetBit(0), seconds.nextSetBit(0));
    }
}
