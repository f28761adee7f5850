package io.duetime.internal.store;

import io.duetime.CancelOutcome;
import io.duetime.DeadReason;
import io.duetime.ReplayOutcome;
import io.duetime.RescheduleOutcome;
import io.duetime.RunOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.Schedules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the scripts' one-letter answers. */
final class Verdicts<T> {
    static final Verdicts<ScheduleOutcome> SCHEDULE = new Verdicts<>(Map.of(
            'C', ScheduleOutcome.CREATED,
            'E', ScheduleOutcome.EXISTS,
            'R', ScheduleOutcome.REPLACED,
            'S', ScheduleOutcome.SUCCESSOR_SET,
            'T', ScheduleOutcome.SUCCESSOR_REPLACED));
    static final Verdicts<RescheduleOutcome> RESCHEDULE = new Verdicts<>(Map.of(
            'M', RescheduleOutcome.MOVED,
            'S', RescheduleOutcome.SUCCESSOR_MOVED,
            'R', RescheduleOutcome.RUNNING,
            'N', RescheduleOutcome.NOT_FOUND));
    static final Verdicts<CancelOutcome> CANCEL = new Verdicts<>(Map.of(
            'C', CancelOutcome.CANCELLED,
            'R', CancelOutcome.RUN_CANCELLED,
            'B', CancelOutcome.BOTH_CANCELLED,
            'N', CancelOutcome.NOT_FOUND));
    static final Verdicts<ReplayOutcome> REPLAY = new Verdicts<>(
            Map.of('R', ReplayOutcome.REPLAYED, 'E', ReplayOutcome.EXISTS, 'N', ReplayOutcome.NOT_FOUND));
    static final Verdicts<Schedules.PutOutcome> PUT = new Verdicts<>(Map.of(
            'C', Schedules.PutOutcome.CREATED,
            'U', Schedules.PutOutcome.UPDATED,
            'S', Schedules.PutOutcome.UNCHANGED,
            'N', Schedules.PutOutcome.UNCHANGED));
    static final Verdicts<Schedules.TriggerOutcome> TRIGGER = new Verdicts<>(Map.of(
            'C', Schedules.TriggerOutcome.CREATED,
            'Q', Schedules.TriggerOutcome.QUEUED,
            'N', Schedules.TriggerOutcome.NOT_FOUND));
    static final Verdicts<RunOutcome> RUN = new Verdicts<>(Map.of(
            'C', RunOutcome.COMPLETED,
            'R', RunOutcome.RETRIED,
            'S', RunOutcome.SNOOZED,
            'B', RunOutcome.RELEASED,
            'D', RunOutcome.DEAD,
            'X', RunOutcome.CANCELLED,
            'L', RunOutcome.LOST));
    static final Verdicts<DeadReason> DEATH = new Verdicts<>(Map.of(
            'F', DeadReason.FAILED,
            'G', DeadReason.GAVE_UP,
            'L', DeadReason.WORKER_LOST,
            'E', DeadReason.EXPIRED,
            'U', DeadReason.UNREADABLE));

    private final Map<Character, T> meanings;

    private Verdicts(Map<Character, T> meanings) {
        this.meanings = meanings;
    }

    Optional<T> find(byte letter) {
        return Optional.ofNullable(meanings.get((char) letter));
    }

    T of(byte letter) {
        return find(letter).orElseThrow();
    }

    List<T> ofAll(byte[] letters) {
        List<T> all = new ArrayList<>(letters.length);
        for (byte letter : letters) {
            all.add(of(letter));
        }
        return Collections.unmodifiableList(all);
    }
}
