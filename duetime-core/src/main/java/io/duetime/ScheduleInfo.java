package io.duetime;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A schedule as it was when read. */
public interface ScheduleInfo {
    String name();

    /** Returns the group of its occurrences, within which its name is unique. */
    default Optional<String> group() {
        return Optional.empty();
    }

    /** Returns the priority of its occurrences. */
    default int priority() {
        return 0;
    }

    /** Returns how many tasks each occurrence has. */
    default int shards() {
        return 1;
    }

    /** Returns the name of the type of its final step. */
    default Optional<String> finalStepType() {
        return Optional.empty();
    }

    State state();

    /** Returns the recurrence, or nothing if the schedule is unreadable. */
    Optional<Recurrence> recurrence();

    /** Returns the encoded payload. */
    byte[] payload();

    /** Returns when it fires next. A fixed delay has no such time while its occurrence is unfinished. */
    Optional<Instant> nextAt();

    /** Returns up to this many of the next times. A fixed delay knows one at most. */
    List<Instant> preview(int count);

    /** Tells whether a worker declared it, as {@code @Recurring} does. */
    boolean isDeclared();

    /**
     * Tells whether Redis's clock has gone back by over a minute since the schedule last fired. It then stays silent
     * until the clock has caught up, or until it is put again.
     */
    default boolean isAheadOfClock() {
        return false;
    }

    /** Returns how its calendar stands, if it is on one. A calendar never ends a schedule: it stays active. */
    default Optional<CalendarState> calendarState() {
        return Optional.empty();
    }

    /** Says, for people, where it may not fire as meant because of its calendar, and what to do. */
    default List<String> warnings() {
        return List.of();
    }

    /** Returns the id of the latest occurrence, if that is unfinished. With shards, that of the first unfinished one. */
    Optional<String> unfinishedId();

    /** Returns the ids of the latest occurrence's tasks that wait or run: with shards, several. */
    default List<String> unfinishedIds() {
        return unfinishedId().stream().toList();
    }

    /** Returns how many occurrences were created. */
    long occurrences();

    /** Returns how many times were skipped, as missed or for overlap. */
    long skipped();

    /** Returns how the occurrence that ended last did so: completed, dead or cancelled. */
    Optional<RunOutcome> lastOutcome();

    Optional<Instant> lastEndedAt();

    /** What a schedule's calendar means for it. May gain constants. */
    enum CalendarState {
        IN_FORCE,
        /** There is no such calendar, so the schedule does not fire. */
        MISSING,
        /** The calendar's last covered day has passed. The schedule goes on by the usual week. */
        RUN_OUT,
        /** None of the schedule's times falls on a workday. A put of the calendar may change that. */
        NO_NEXT_TIME
    }

    /** Whether a schedule fires. May gain constants. */
    enum State {
        ACTIVE,
        PAUSED,
        /** It has no further time. */
        ENDED,
        /** It was declared, and no live worker declares it now. */
        ORPHANED,
        /** Its record is damaged or from a later format. A put replaces it. */
        UNREADABLE
    }
}
