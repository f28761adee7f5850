package io.duetime;

import java.util.Optional;

/**
 * One death of a task, as a {@link DeadHandler} gets it. A task that is replayed can die again.
 *
 * @param <T> the payload type
 */
public interface Death<T> {
    /** Returns the payload, or nothing if its record is damaged or the codec refuses it. */
    Optional<T> payload();

    /** Returns why there is no payload. {@link TaskInfo#payload} still has the stored bytes. */
    Optional<String> payloadError();

    DeadReason reason();

    /** Returns the dead task, with its id, headers, last error and dead key. */
    TaskInfo task();

    /** Returns which attempt of the dead handler this is, counted from 1. */
    int attempt();
}
