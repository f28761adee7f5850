package io.duetime.dashboard.internal.api;

import io.duetime.Cron;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.ScheduleInfo;
import io.duetime.dashboard.internal.api.Disclosure.PayloadView;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record ScheduleView(
        String type,
        String name,
        @Nullable String group,
        @Nullable Integer priority,
        @Nullable Integer shards,
        @Nullable String finalStepType,
        ScheduleInfo.State state,
        @Nullable ScheduleHold heldBy,
        @Nullable RecurrenceView recurrence,
        List<Instant> nextTimes,
        boolean declared,
        @Nullable String unfinishedId,
        long occurrences,
        long skipped,
        @Nullable RunOutcome lastOutcome,
        @Nullable Instant lastEndedAt,
        ScheduleInfo.@Nullable CalendarState calendarState,
        @Nullable List<String> warnings,
        PayloadView payload) {
    private static final int NEXT_TIMES = 5;

    static Locale languageOf(Input input) {
        return input.optionalText("language").map(Locale::forLanguageTag).orElse(Locale.ENGLISH);
    }

    static ScheduleView of(
            String type, ScheduleInfo schedule, Optional<ScheduleHold> hold, Locale language, PayloadView payload) {
        return new ScheduleView(
                type,
                schedule.name(),
                schedule.group().orElse(null),
                schedule.priority() == 0 ? null : schedule.priority(),
                schedule.shards() == 1 ? null : schedule.shards(),
                schedule.finalStepType().orElse(null),
                schedule.state(),
                hold.orElse(null),
                schedule.recurrence()
                        .map(recurrence -> RecurrenceView.of(recurrence, language))
                        .orElse(null),
                schedule.preview(NEXT_TIMES),
                schedule.isDeclared(),
                schedule.unfinishedId().orElse(null),
                schedule.occurrences(),
                schedule.skipped(),
                schedule.lastOutcome().orElse(null),
                schedule.lastEndedAt().orElse(null),
                schedule.calendarState().orElse(null),
                schedule.calendarState().map(state -> schedule.warnings()).orElse(null),
                payload);
    }

    record RecurrenceView(
            Recurrence.Kind kind,
            @Nullable String cron,
            @Nullable String zone,
            @Nullable String description,
            @Nullable Long periodMillis,
            long spreadMillis,
            Recurrence.Missed missed,
            @Nullable Integer catchUpCap,
            Recurrence.Overlap overlap,
            @Nullable Instant startingAt,
            @Nullable Instant endingAt,
            @Nullable String calendar,
            Recurrence.@Nullable DayOff onDayOff) {
        static RecurrenceView of(Recurrence recurrence, Locale language) {
            Optional<Cron> cron = recurrence.cron();
            return new RecurrenceView(
                    recurrence.kind(),
                    cron.map(Cron::expression).orElse(null),
                    cron.isPresent() || recurrence.calendar().isPresent()
                            ? recurrence.zone().getId()
                            : null,
                    cron.map(c -> c.describe(language)).orElse(null),
                    cron.isPresent() ? null : recurrence.period().toMillis(),
                    recurrence.spread().toMillis(),
                    recurrence.missed(),
                    recurrence.missed() == Recurrence.Missed.CATCH_UP ? recurrence.catchUpCap() : null,
                    recurrence.overlap(),
                    recurrence.startingAt().orElse(null),
                    recurrence.endingAt().orElse(null),
                    recurrence.calendar().orElse(null),
                    recurrence.onDayOff().orElse(null));
        }
    }
}
