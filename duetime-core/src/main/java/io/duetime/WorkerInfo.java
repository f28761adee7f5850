package io.duetime;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A worker, as it last reported. Workers report every 5 s, and count as lost after 15 s of silence. */
public interface WorkerInfo {
    String id();

    Instant startedAt();

    Instant seenAt();

    /** Returns its slots by the name of the type. */
    Map<String, Slots> types();

    /** Returns the name of its machine. Like the process id and the version, release 0.1.0 does not report it. */
    default Optional<String> host() {
        return Optional.empty();
    }

    default OptionalLong processId() {
        return OptionalLong.empty();
    }

    /** Returns the version of Duetime that it runs. */
    default Optional<String> version() {
        return Optional.empty();
    }

    /** Returns up to 10 of the handlers that {@link Slots#stuck} counts. */
    default List<StuckRun> stuckRuns() {
        return List.of();
    }

    /** A handler that still runs although its attempt has timed out. Its task may have been retried since. */
    interface StuckRun {
        String type();

        /** Returns the id of its task, or of the first task of a bulk. */
        String id();

        Optional<String> group();

        /** Returns for how long the handler had run at the time of the report. */
        Duration runTime();

        /** Returns the top 30 frames of its thread at the time of the report. */
        List<String> stack();
    }

    /** A worker's slots for one type. */
    interface Slots {
        int concurrency();

        int running();

        /** Returns how many handlers have ignored their interrupt and still run. */
        int stuck();
    }
}
