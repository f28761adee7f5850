package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One run, as its task's history keeps it. */
public interface RunRecord {
    int attempt();

    String worker();

    /** Returns when it was claimed, by Redis's clock. */
    Instant startedAt();

    /** Returns how long its handler ran. Empty while it runs, and if its lease ran out. */
    Optional<Duration> runTime();

    /** Returns its result as stored, if it completed its task with one. */
    Optional<byte[]> result();

    /** Returns its {@link TaskContext#log} lines. Of a run that has not reported its end, the last second's are missing. */
    List<LogLine> log();

    /** Returns its last {@link TaskContext#progress}. */
    Optional<Progress> progress();

    /** Returns what was not kept of it. */
    Set<Cut> cuts();

    /** A line of a run's log. */
    interface LogLine {
        Instant at();

        String text();

        /** Returns how many lines were left out just before this one. */
        long droppedBefore();
    }

    /** How far a run has come, in the handler's own unit. */
    interface Progress {
        long done();

        long total();
    }

    /** What was not kept of a run. May gain constants. */
    enum Cut {
        RESULT_TOO_LARGE,
        /** The codec failed on the result. */
        RESULT_UNWRITABLE,
        /** Lines were left out of the log, or a long one was shortened. */
        LOG_SHORTENED,
        /** Redis was full, so error, log and result are missing. */
        REDIS_FULL
    }
}
