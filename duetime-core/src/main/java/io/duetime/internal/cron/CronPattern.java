package io.duetime.internal.cron;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** The readings of a wall clock that an expression matches. Immutable. */
public final class CronPattern {
    final Dates dates;
    final TimesOfDay times;

    CronPattern(Dates dates, TimesOfDay times) {
        this.dates = dates;
        this.times = times;
    }

    /** Returns the first reading that is not before this one. */
    @Nullable
    LocalDateTime first(LocalDateTime from) {
        LocalTime laterToday = times.first(from.toLocalTime());
        LocalDate today = from.toLocalDate();
        LocalDate date = dates.first(laterToday == null ? today.plusDays(1) : today);
        if (date == null) {
            return null;
        }
        return date.atTime(laterToday != null && date.equals(today) ? laterToday : times.earliest());
    }
}
