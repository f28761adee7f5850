package io.duetime.faults.outbox;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a run has left.
 *
 * @param committed the ledger's rows, in any order
 * @param runs the payloads that handlers got, in the order of their starts
 * @param keyed the tasks of {@link Entry#KEYED_TYPE} that Redis has, by id
 * @param stored how many tasks Redis has counted as scheduled, over all types
 */
record Evidence(
        List<Entry> committed,
        List<String> runs,
        Map<String, Waiting> keyed,
        long stored,
        long rowsLeft,
        long markersLeft) {
    record Waiting(String token, Instant dueAt) {}
}
