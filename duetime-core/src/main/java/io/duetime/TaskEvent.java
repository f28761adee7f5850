package io.duetime;

import java.time.Instant;
import java.util.Optional;

/** One thing that happened to an id. A run is one event, at its end, whose kind says how it ended. */
public interface TaskEvent {
    Kind kind();

    /** Returns when Redis recorded it, by Redis's clock. */
    Instant at();

    /** Returns who did it, if the call was made through {@link Admin#actingAs} or {@link TaskQueue#actingAs}. */
    Optional<String> actor();

    /** Returns the time for which the task was scheduled, moved, retried or snoozed. */
    Optional<Instant> dueAt();

    /** Returns what went wrong: an exception and its causes, each with its first frame, or a sentence of Duetime's. */
    Optional<String> error();

    Optional<DeadReason> deadReason();

    /** Returns the run that this event ends, or for {@link Kind#RUNNING} the one in progress. */
    Optional<RunRecord> run();

    /** Returns how many events a cap has removed just before this one. */
    long droppedBefore();

    /** What happened. May gain constants. */
    enum Kind {
        /** A new task took the id. */
        SCHEDULED,
        /** A replacing or debounced task took the place of the waiting one. */
        REPLACED,
        /** The waiting task, or the successor, got another time. */
        MOVED,
        /** A task was scheduled to follow the running one. */
        SUCCESSOR_SET,
        SUCCESSOR_CANCELLED,
        /** The task was cancelled during a run. {@link #CANCELLED} follows when that run ends. */
        CANCEL_REQUESTED,
        /** A run is in progress. This is only ever the last event, and its time is the run's start. */
        RUNNING,
        COMPLETED,
        /** A run failed, and the task has attempts left. */
        RETRIED,
        SNOOZED,
        /** A run was broken off at no cost, as when its worker stops. */
        RELEASED,
        /** A run's lease ran out, or its handler shut the worker down. */
        WORKER_LOST,
        /** The task was cancelled, or gave way to its successor instead of running again. */
        CANCELLED,
        DEAD,
        REPLAYED,
        /** Someone deleted the dead task. */
        DELETED,
        /** A follow-up was not scheduled, since another task held the id. */
        ID_TAKEN
    }
}
