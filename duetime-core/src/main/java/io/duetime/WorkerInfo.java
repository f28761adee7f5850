package io.duetime;

import java.time.Instant;
import java.util.Map;

/** A live worker, as it last reported. Workers report every 5 s, and are forgotten after 15 s of silence. */
public interface WorkerInfo {
    String id();

    Instant startedAt();

    Instant seenAt();

    /** Returns its slots by the name of the type. */
    Map<String, Slots> types();

    /** A worker's slots for one type. */
    interface Slots {
        int concurrency();

        int running();

        /** Returns how many handlers have ignored their interrupt and still run. */
        int stuck();
    }
}
