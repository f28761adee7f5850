package io.duetime.dashboard.internal.api;

import io.duetime.ScheduleInfo;
import io.duetime.TypeStats;
import io.duetime.WorkerInfo;
import java.util.List;
import java.util.Optional;

/** Why a schedule would not fire though its own state is active. */
enum ScheduleHold {
    TYPE_PAUSED,
    NO_WORKER,
    CLOCK_WENT_BACK;

    /** Returns what holds back all schedules of a type, and their triggered occurrences too. */
    static Optional<ScheduleHold> ofType(TypeStats stats, List<WorkerInfo> workers) {
        if (stats.isPaused()) {
            return Optional.of(TYPE_PAUSED);
        }
        return workers.stream().anyMatch(worker -> worker.types().containsKey(stats.type()))
                ? Optional.empty()
                : Optional.of(NO_WORKER);
    }

    static Optional<ScheduleHold> of(ScheduleInfo schedule, Optional<ScheduleHold> ofType) {
        return ofType.or(() -> schedule.isAheadOfClock() ? Optional.of(CLOCK_WENT_BACK) : Optional.empty());
    }
}
