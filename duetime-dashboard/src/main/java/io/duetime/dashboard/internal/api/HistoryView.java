package io.duetime.dashboard.internal.api;

import io.duetime.DeadReason;
import io.duetime.RunRecord;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.dashboard.internal.api.Disclosure.Detail;
import io.duetime.dashboard.internal.api.Disclosure.PayloadView;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happened to one id. */
record HistoryView(
        String type,
        String id,
        @Nullable String group,
        boolean kept,
        boolean unfinished,
        List<TaskHistory.Gap> gaps,
        @Nullable Instant droppedUntil,
        List<EventView> events) {

    static HistoryView of(String type, TaskHistory history, Disclosure disclosure) {
        return new HistoryView(
                type,
                history.id(),
                history.group().orElse(null),
                history.isKept(),
                history.isUnfinished(),
                history.gaps().stream().sorted().toList(),
                history.droppedUntil().orElse(null),
                history.events().stream()
                        .map(event -> EventView.of(event, disclosure, Detail.FULL))
                        .toList());
    }

    record EventView(
            TaskEvent.Kind kind,
            Instant at,
            @Nullable String actor,
            @Nullable Instant dueAt,
            @Nullable String error,
            @Nullable DeadReason deadReason,
            @Nullable AttemptView run,
            long droppedBefore) {

        static EventView of(TaskEvent event, Disclosure disclosure, Detail detail) {
            return new EventView(
                    event.kind(),
                    event.at(),
                    event.actor().orElse(null),
                    event.dueAt().orElse(null),
                    event.error().map(error -> disclosure.error(error, detail)).orElse(null),
                    event.deadReason().orElse(null),
                    event.run()
                            .map(run -> AttemptView.of(run, disclosure, detail))
                            .orElse(null),
                    event.droppedBefore());
        }

        static @Nullable EventView latestOf(TaskHistory history, Disclosure disclosure) {
            return history.latest()
                    .map(event -> of(event, disclosure, Detail.PREVIEW))
                    .orElse(null);
        }
    }

    record AttemptView(
            int attempt,
            String worker,
            Instant startedAt,
            @Nullable Double runTimeMillis,
            @Nullable PayloadView result,
            int logLines,
            List<LineView> log,
            @Nullable ProgressView progress,
            List<RunRecord.Cut> cuts) {

        static AttemptView of(RunRecord run, Disclosure disclosure, Detail detail) {
            return new AttemptView(
                    run.attempt(),
                    run.worker(),
                    run.startedAt(),
                    run.runTime().map(time -> time.toNanos() / 1e6).orElse(null),
                    run.result().map(bytes -> disclosure.payload(bytes, detail)).orElse(null),
                    run.log().size(),
                    disclosure.log(run.log(), detail).stream()
                            .map(line -> new LineView(line.at(), line.text(), line.droppedBefore()))
                            .toList(),
                    run.progress()
                            .map(progress -> new ProgressView(progress.done(), progress.total()))
                            .orElse(null),
                    run.cuts().stream().sorted().toList());
        }
    }

    record LineView(Instant at, String text, long droppedBefore) {}

    record ProgressView(long done, long total) {}
}
