package io.duetime.internal.history;

import io.duetime.DeadReason;
import io.duetime.RunRecord;
import io.duetime.TaskEvent;
import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * One event of a timeline.
 *
 * @param number its place among all events that the timeline has had, from 1
 * @param isSuccessor whether this is a successor taking the id of the task that has just ended
 */
record StoredEvent(
        Kind kind,
        Instant at,
        Optional<String> actor,
        Optional<Instant> dueAt,
        Optional<String> error,
        Optional<DeadReason> deadReason,
        Optional<RunRecord> run,
        long droppedBefore,
        long number,
        boolean isSuccessor)
        implements TaskEvent {
    private static final Map<Byte, Kind> KINDS = Map.ofEntries(
            kind(Verdict.CREATED, Kind.SCHEDULED),
            kind(Verdict.SUCCESSOR_TOOK_OVER, Kind.SCHEDULED),
            kind(Verdict.REPLACED, Kind.REPLACED),
            kind(Verdict.MOVED, Kind.MOVED),
            kind(Verdict.SUCCESSOR_MOVED, Kind.MOVED),
            kind(Verdict.SUCCESSOR_SET, Kind.SUCCESSOR_SET),
            kind(Verdict.SUCCESSOR_REPLACED, Kind.SUCCESSOR_SET),
            kind(Verdict.SUCCESSOR_CANCELLED, Kind.SUCCESSOR_CANCELLED),
            kind(Verdict.RUN_CANCELLED, Kind.CANCEL_REQUESTED),
            kind(Verdict.RUNNING, Kind.RUNNING),
            kind(Verdict.COMPLETED, Kind.COMPLETED),
            kind(Verdict.RETRIED, Kind.RETRIED),
            kind(Verdict.SNOOZED, Kind.SNOOZED),
            kind(Verdict.RELEASED, Kind.RELEASED),
            kind(Verdict.LOST, Kind.WORKER_LOST),
            kind(Verdict.CANCELLED, Kind.CANCELLED),
            kind(Verdict.DEAD, Kind.DEAD),
            kind(Verdict.REPLAYED, Kind.REPLAYED),
            kind(Verdict.DELETED, Kind.DELETED),
            kind(Verdict.EXISTS, Kind.ID_TAKEN));

    /** Returns nothing for a kind that a later release has added. */
    static Optional<StoredEvent> of(
            byte letter, long time, Fields fields, Fields note, long droppedBefore, long number) {
        Optional<DeadReason> reason = fields.first(EventFields.DEAD_REASON).map(one -> Verdict.deadReason(one.get()));
        return Optional.ofNullable(KINDS.get(letter))
                // Redis hands a task back if its worker reports itself as lost.
                .map(kind -> kind == Kind.RELEASED && reason.isPresent() ? Kind.WORKER_LOST : kind)
                .map(kind -> new StoredEvent(
                        kind,
                        Micros.instant(time),
                        fields.first(EventFields.ACTOR).map(Fields::text),
                        fields.first(EventFields.DELAY)
                                .filter(delay -> kind == Kind.RETRIED || kind == Kind.SNOOZED)
                                .map(delay -> time + Bytes.takeTime(delay))
                                .or(() -> fields.first(EventFields.DUE).map(Bytes::takeTime))
                                .map(Micros::instant),
                        fields.first(EventFields.ERROR).map(Fields::text),
                        reason.filter(any -> kind == Kind.DEAD),
                        StoredRun.of(fields, kind == Kind.COMPLETED, note),
                        droppedBefore,
                        number,
                        letter == Verdict.SUCCESSOR_TOOK_OVER.letter()));
    }

    boolean isEnding() {
        return kind == Kind.COMPLETED || kind == Kind.CANCELLED || kind == Kind.DEAD;
    }

    /** The other events may come at any time, and say nothing of the task that has the id. */
    boolean concernsTheLatestTask() {
        return kind != Kind.DELETED && kind != Kind.ID_TAKEN;
    }

    @Override
    public String toString() {
        return kind + " at " + at + run.map(one -> ", " + one).orElse("")
                + actor.map(name -> ", by " + name).orElse("");
    }

    private static Map.Entry<Byte, Kind> kind(Verdict verdict, Kind kind) {
        return Map.entry(verdict.letter(), kind);
    }
}
