package io.duetime.internal.history;

import io.duetime.RunRecord;
import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A run, as the fields of an event describe it. */
record StoredRun(
        int attempt,
        String worker,
        Instant startedAt,
        Optional<Duration> runTime,
        Optional<byte[]> result,
        List<LogLine> log,
        Optional<Progress> progress,
        Set<Cut> cuts)
        implements RunRecord {
    private record Line(Instant at, long droppedBefore, String text) implements LogLine {}

    private record Steps(long done, long total) implements Progress {}

    /**
     * Returns nothing if the event has no run.
     *
     * @param note the last note in the timeline before it, which supplies log and progress if it is of the same run
     */
    static Optional<RunRecord> of(Fields event, boolean hasCompleted, Fields note) {
        return event.first(EventFields.RUN).map(run -> {
            Fields notes = note.first(EventFields.RUN).filter(run::equals).isPresent() ? note : event;
            int attempt = run.getInt();
            Instant startedAt = Micros.instant(Bytes.takeTime(run));
            Optional<Duration> runTime =
                    Optional.of(Bytes.takeTime(run)).filter(time -> time >= 0).map(Micros::duration);
            return new StoredRun(
                    attempt,
                    Fields.text(run),
                    startedAt,
                    runTime,
                    event.first(EventFields.RESULT)
                            .filter(result -> hasCompleted)
                            .map(Fields::rest),
                    notes.all(EventFields.LOG_LINE)
                            .<LogLine>map(
                                    line -> new Line(Micros.instant(line.getLong()), line.getLong(), Fields.text(line)))
                            .toList(),
                    notes.first(EventFields.PROGRESS).map(both -> new Steps(both.getLong(), both.getLong())),
                    notes.all(EventFields.CUT)
                            .flatMap(letter -> Cuts.of(letter.get()).stream())
                            .collect(Collectors.toUnmodifiableSet()));
        });
    }

    /** Leaves out result and log, which may hold personal data. */
    @Override
    public String toString() {
        return "attempt " + attempt + " on " + worker;
    }
}
