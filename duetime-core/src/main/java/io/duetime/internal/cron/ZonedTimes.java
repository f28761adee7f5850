package io.duetime.internal.cron;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** Turns wall-clock readings into instants, across the changes of a zone's offset. */
public final class ZonedTimes {
    private static final long MIN_SECOND = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();
    private static final long MAX_SECOND =
            Instant.parse("+10000-01-02T00:00:00Z").getEpochSecond();

    private ZonedTimes() {}

    public static @Nullable Instant next(CronPattern pattern, Instant after, ZoneId zone) {
        Instant second = Instant.ofEpochSecond(Math.max(MIN_SECOND, Math.min(after.getEpochSecond(), MAX_SECOND)));
        return Field.HOUR.isCoveredBy(pattern.times.hours())
                ? inRealTime(pattern, second.plusSeconds(1), zone.getRules())
                : oncePerReading(pattern, second, zone.getRules());
    }

    /** Fires whenever the clock shows a match: never in a gap, and in both passes of a repeated hour. */
    private static @Nullable Instant inRealTime(CronPattern pattern, Instant from, ZoneRules rules) {
        while (true) {
            ZoneOffset offset = rules.getOffset(from);
            LocalDateTime reading = LocalDateTime.ofInstant(from, offset);
            LocalDateTime match = pattern.first(reading);
            ZoneOffsetTransition change = rules.nextTransition(from);
            if (match != null && (change == null || match.isBefore(change.getDateTimeBefore()))) {
                return match.toInstant(offset);
            }
            if (change == null || (match == null && !change.getDateTimeAfter().isBefore(reading))) {
                return null;
            }
            from = change.getInstant();
        }
    }

    private static @Nullable Instant oncePerReading(CronPattern pattern, Instant after, ZoneRules rules) {
        LocalDateTime reading = LocalDateTime.ofInstant(after, rules.getOffset(after));
        ZoneOffsetTransition repeat = rules.getTransition(reading);
        boolean inSecondPass = repeat != null && !after.isBefore(repeat.getInstant());
        LocalDateTime match =
                pattern.first(repeat != null && inSecondPass ? repeat.getDateTimeBefore() : reading.plusSeconds(1));
        if (match == null) {
            return null;
        }
        ZoneOffsetTransition change = rules.getTransition(match);
        if (change == null) {
            return match.toInstant(rules.getOffset(match));
        }
        return change.isGap() ? change.getInstant() : match.toInstant(change.getOffsetBefore());
    }
}
