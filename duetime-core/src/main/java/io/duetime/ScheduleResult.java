package io.duetime;

/** What became of one task given to {@link TaskQueue#schedule}. */
public interface ScheduleResult {
    /** Returns the id that was given or generated. */
    String id();

    ScheduleOutcome outcome();
}
