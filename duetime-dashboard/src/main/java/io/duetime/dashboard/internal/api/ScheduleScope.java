package io.duetime.dashboard.internal.api;

import io.duetime.ScheduleInfo;
import io.duetime.dashboard.internal.auth.Caller;
import io.duetime.dashboard.internal.http.Json;
import io.duetime.dashboard.internal.http.Problem;
import io.duetime.dashboard.internal.http.Status;

/**
 * Which schedules of its own types a client may use. Java code may give one a final step of another type, whose tasks
 * the client could otherwise cause with a trigger, or stop with a pause.
 */
final class ScheduleScope {
    private ScheduleScope() {}

    static boolean mayUse(Caller caller, ScheduleInfo schedule) {
        return schedule.finalStepType().map(caller::mayUse).orElse(true);
    }

    static void check(Caller caller, ScheduleInfo schedule) {
        if (!mayUse(caller, schedule)) {
            throw new Problem(
                    Status.FORBIDDEN,
                    "the schedule " + Json.quote(schedule.name())
                            + " has a final step of a type that is not one of this client's");
        }
    }
}
