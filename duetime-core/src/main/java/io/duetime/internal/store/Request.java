package io.duetime.internal.store;

import java.time.Duration;
import java.util.List;

/**
 * One script call, which is safe to send any number of times.
 *
 * @param deadline the tick at which to give up
 * @param patience how long a silence lasts before it is sent again
 */
record Request(Script script, Keys place, Object[] arguments, long deadline, Duration patience) {
    static final Duration USUAL_PATIENCE = Duration.ofSeconds(2);

    List<Object> keys() {
        return place.of(script);
    }

    Request until(long newDeadline) {
        return new Request(script, place, arguments, newDeadline, patience);
    }

    /** Keeps the envelope, so that one receipt covers both this and any late copy of the shortcut. */
    Request withoutShortcut() {
        return new Request(script.general(), place, arguments, deadline, patience);
    }
}
