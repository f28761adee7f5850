package io.duetime.dashboard.internal.api;

import io.duetime.CancelCondition;
import io.duetime.CancelIfOutcome;
import io.duetime.CancelOutcome;
import io.duetime.Histories;
import io.duetime.RescheduleOutcome;
import io.duetime.Schedules;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a request's id or schedule name is unique: in the group that it names, or else among what has no group. Routes
 * reach a single task or schedule only through here, so that none acts on the ungrouped one of the same name.
 */
record Scope(TaskQueue<byte[]> queue, @Nullable TaskGroup<byte[]> group) {
    /** Ends a client's request if it names a schedule that the client may not use. */
    static Scope of(TaskQueue<byte[]> queue, Input input) {
        Scope scope =
                new Scope(queue, input.optionalText("group").map(queue::group).orElse(null));
        if (input.caller().isClient() && input.has("name")) {
            scope.schedules().find(input.text("name")).ifPresent(found -> ScheduleScope.check(input.caller(), found));
        }
        return scope;
    }

    Histories histories() {
        return group == null ? queue : group;
    }

    Optional<TaskInfo> find(String id) {
        return group == null ? queue.find(id) : group.find(id);
    }

    RescheduleOutcome reschedule(String id, Instant time) {
        return group == null ? queue.reschedule(id, time) : group.reschedule(id, time);
    }

    RescheduleOutcome reschedule(String id, Duration delay) {
        return group == null ? queue.reschedule(id, delay) : group.reschedule(id, delay);
    }

    CancelOutcome cancel(String id) {
        return group == null ? queue.cancel(id) : group.cancel(id);
    }

    CancelIfOutcome cancelIf(String id, CancelCondition condition) {
        return group == null ? queue.cancelIf(id, condition) : group.cancelIf(id, condition);
    }

    Schedules<byte[]> schedules() {
        return group == null ? queue.schedules() : group.schedules();
    }
}
