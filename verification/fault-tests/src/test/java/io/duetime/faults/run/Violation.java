package io.duetime.faults.run;

/** A broken promise, with what shows it. */
record Violation(Kind kind, Object evidence) {
    enum Kind {
        LOST("confirmed tasks lost"),
        EARLY("tasks started early"),
        STARTED_THOUGH_CANCELLED("cancelled while waiting, yet started"),
        STARTED_THOUGH_NOT_STORED("reported as not stored, yet started"),
        OWN_TASK_FOUND("callers told that their own task exists"),
        UNEXPLAINED_REPEAT("repeats that no fault explains"),
        TOKEN_NOT_RISING("fencing tokens that did not rise"),
        OUT_OF_ORDER("tasks of an ordered group out of order"),
        ORDERED_RUNS_AT_ONCE("two runs of an ordered group at once"),
        GROUP_CONCURRENCY_EXCEEDED("runs over a group's concurrency limit"),
        GROUP_RATE_EXCEEDED("windows over a group's rate limit"),
        STEP_NOT_ONCE("final steps missing, wrong or repeated"),
        EARLY_STEP("final steps started early"),
        WRONG_COUNTS("batches with wrong counts or state"),
        MEMBER_NOT_ONCE("batches with a member lost or repeated"),
        SHARD_NOT_ONCE("occurrences with a shard lost or repeated"),
        FOLLOW_UP_NOT_ONCE("follow-ups lost or repeated"),
        UNEARNED_FOLLOW_UP("follow-ups of runs that did not count"),
        WRONG_BULK("bulks too large, or with a task twice"),
        WRONG_HISTORY("histories that differ from the journals"),
        LEFT_OVER("things left over in Redis"),
        OUTBOX("breaches of the outbox's rules"),
        HEAP_GREW("heaps that grew by over 10%"),
        REDIS_GREW("Redis's memory grew by over 10%");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        boolean isOnlyOfStorms() {
            return this == OUTBOX || this == HEAP_GREW || this == REDIS_GREW;
        }

        String label() {
            return label;
        }
    }
}
