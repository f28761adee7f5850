package io.duetime.internal.store;

import java.time.Duration;
import java.util.List;

/**
 * One script call, which is safe to send any number of times.
 *
 * @param deadline the tick at which to give up
 * @param patience how long a silence lasts before it is sent again
 */
record Request(Script script, List<Object> keys, Object[] arguments, long deadline, Duration patience) {
    static final Duration USUAL_PATIENCE = Duration.ofSeconds(2);

    Request until(long newDeadline) {
        return new Request(script, keys, arguments, newDeadline, patience);
    }
}
