package io.duetime.dashboard.internal.api;

import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.ScheduleInfo;
import io.duetime.ScheduleInfo.CalendarState;
import io.duetime.ScheduleInfo.State;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Which schedules a search wants, and in what order. */
record ScheduleQuery(List<String> words, Filter filter, Sort sort) {
    private static final int MAX_WORDS = 20;

    enum Filter {
        ALL,
        FIRING,
        /** It would not fire, though nobody paused it and it has not ended. */
        STALLED,
        PAUSED,
        ENDED,
        /** Its last occurrence died. */
        FAILED,
        DECLARED,
        NOT_DECLARED
    }

    enum Sort {
        NAME,
        NEXT,
        LAST_ENDED,
        SKIPPED
    }

    record Candidate(String type, ScheduleInfo schedule, Optional<ScheduleHold> hold, Instant next) {
        Candidate(String type, ScheduleInfo schedule, Optional<ScheduleHold> hold) {
            this(
                    type,
                    schedule,
                    hold,
                    schedule.nextAt().filter(time -> hold.isEmpty()).orElse(Instant.MAX));
        }

        boolean fires() {
            CalendarState calendar = schedule.calendarState().orElse(CalendarState.IN_FORCE);
            return schedule.state() == State.ACTIVE
                    && hold.isEmpty()
                    && calendar != CalendarState.MISSING
                    && calendar != CalendarState.NO_NEXT_TIME;
        }
    }

    static ScheduleQuery read(Input input) {
        return new ScheduleQuery(
                List.of(fold(input.optionalText("text").orElse("")).strip().split("\\s+", MAX_WORDS)),
                input.has("filter") ? input.choice("filter", Filter.class) : Filter.ALL,
                input.has("sort") ? input.choice("sort", Sort.class) : Sort.NAME);
    }

    boolean matches(Candidate candidate) {
        ScheduleInfo schedule = candidate.schedule();
        boolean passes = switch (filter) {
            case ALL -> true;
            case FIRING -> candidate.fires();
            case STALLED -> !candidate.fires() && schedule.state() != State.PAUSED && schedule.state() != State.ENDED;
            case PAUSED -> schedule.state() == State.PAUSED;
            case ENDED -> schedule.state() == State.ENDED;
            case FAILED -> schedule.lastOutcome().equals(Optional.of(RunOutcome.DEAD));
            case DECLARED -> schedule.isDeclared();
            case NOT_DECLARED -> !schedule.isDeclared();
        };
        return passes && words.stream().allMatch(textOf(candidate)::contains);
    }

    Comparator<Candidate> order() {
        Comparator<Candidate> byName = Comparator.comparing(
                        (Candidate one) -> one.schedule().name(), String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Candidate::type);
        return switch (sort) {
            case NAME -> byName;
            case NEXT -> Comparator.comparing(Candidate::next).thenComparing(byName);
            case LAST_ENDED ->
                Comparator.comparing(
                                (Candidate one) -> one.schedule().lastEndedAt().orElse(Instant.MIN))
                        .reversed()
                        .thenComparing(byName);
            case SKIPPED ->
                Comparator.comparingLong((Candidate one) -> -one.schedule().skipped())
                        .thenComparing(byName);
        };
    }

    /** The payload is left out, or a search would reveal one that is hidden. */
    private static String textOf(Candidate candidate) {
        ScheduleInfo schedule = candidate.schedule();
        Optional<Recurrence> recurrence = schedule.recurrence();
        return fold(String.join(
                " ",
                schedule.name(),
                candidate.type(),
                schedule.group().orElse(""),
                recurrence.flatMap(Recurrence::calendar).orElse(""),
                recurrence
                        .flatMap(own -> own.cron().map(cron -> cron.expression() + " " + own.zone()))
                        .orElse("")));
    }

    /** Makes letter case and full-width forms count for nothing. */
    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }
}
