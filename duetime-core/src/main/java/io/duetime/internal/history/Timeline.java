package io.duetime.internal.history;

import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.EventFields;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.State;
import io.duetime.internal.store.records.Verdict;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Micros;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One id's history as it was read. {@code timeline.lua} writes it. */
final class Timeline implements TaskHistory {
    private static final byte CUT = '.';

    /**
     * What a partition said of its history as a whole.
     *
     * @param keepMicros zero if history is off
     */
    record Caps(long now, long keepMicros, long droppedUntil) {}

    private final String storedId;
    private final boolean isKept;
    private final boolean isUnfinished;
    private final List<StoredEvent> recorded = new ArrayList<>();
    private final List<TaskEvent> events = new ArrayList<>();
    private long droppedUntil;
    private Fields lastNote = Fields.NONE;

    Timeline(String storedId, Caps caps, byte[] encoded, boolean isUnfinished, @Nullable State state) {
        this.storedId = storedId;
        this.isKept = caps.keepMicros > 0;
        this.isUnfinished = isUnfinished;
        this.droppedUntil = caps.droppedUntil;
        if (isKept) {
            decode(ByteBuffer.wrap(encoded));
            forgetIfTooOld(caps);
            events.addAll(recorded);
            if (state != null && state.isRunning()) {
                Fields run = new Fields(EventFields.ofRun(state, Micros.NONE));
                StoredEvent.of(Verdict.RUNNING.letter(), state.started(), run, lastNote, 0, 0)
                        .ifPresent(events::add);
            }
        }
    }

    /** Returns the events without the run in progress. */
    List<StoredEvent> recorded() {
        return recorded;
    }

    /** Returns how the latest task ended, unless it is unfinished or its end was not recorded. */
    Optional<StoredEvent> ending() {
        return lastOfLatestTask().filter(last -> !isUnfinished && last.isEnding());
    }

    @Override
    public String id() {
        return Grouped.nameOf(storedId);
    }

    @Override
    public Optional<String> group() {
        return Grouped.groupOfTask(storedId);
    }

    @Override
    public boolean isKept() {
        return isKept;
    }

    @Override
    public boolean isUnfinished() {
        return isUnfinished;
    }

    @Override
    public List<TaskEvent> events() {
        return Collections.unmodifiableList(events);
    }

    @Override
    public Set<Gap> gaps() {
        Set<Gap> gaps = EnumSet.noneOf(Gap.class);
        if (isKept && isStartMissing()) {
            gaps.add(Gap.START_MISSING);
        }
        if (recorded.stream().anyMatch(event -> event.droppedBefore() > 0)) {
            gaps.add(Gap.EVENTS_DROPPED);
        }
        if (!isUnfinished && lastOfLatestTask().filter(last -> !last.isEnding()).isPresent()) {
            gaps.add(Gap.END_MISSING);
        }
        if (isKept && recorded.isEmpty() && droppedUntil != Micros.NONE) {
            gaps.add(Gap.OLDER_HISTORY_DROPPED);
        }
        return Collections.unmodifiableSet(gaps);
    }

    @Override
    public Optional<Instant> droppedUntil() {
        return Micros.optionalInstant(droppedUntil);
    }

    @Override
    public String toString() {
        return "TaskHistory[id=" + id() + ", events=" + events + ", gaps=" + gaps() + "]";
    }

    /** Tells whether an unfinished task, or any task of the timeline, appears without having been scheduled. */
    private boolean isStartMissing() {
        boolean isIdFree = true;
        for (StoredEvent event : recorded) {
            if (event.concernsTheLatestTask()) {
                boolean isAfterCut = event.droppedBefore() > 0
                        && event.number() > recorded.get(0).number();
                boolean isReplay = event.kind() == TaskEvent.Kind.REPLAYED
                        && event.number() > recorded.get(0).number();
                if (isIdFree && event.kind() != TaskEvent.Kind.SCHEDULED && !isAfterCut && !isReplay) {
                    return true;
                }
                isIdFree = event.isEnding();
            }
        }
        return isIdFree
                && (isUnfinished || (!recorded.isEmpty() && lastOfLatestTask().isEmpty()));
    }

    private Optional<StoredEvent> lastOfLatestTask() {
        return recorded.stream().filter(StoredEvent::concernsTheLatestTask).reduce((earlier, later) -> later);
    }

    /** Stops where the timeline is damaged. */
    private void decode(ByteBuffer timeline) {
        long number = 0;
        long dropped = 0;
        try {
            while (timeline.hasRemaining()) {
                byte letter = timeline.get();
                long time = Bytes.takeTime(timeline);
                Fields fields = new Fields(Bytes.takeSized(timeline));
                if (letter == CUT) {
                    dropped += time;
                } else if (letter == Verdict.RUNNING.letter()) {
                    lastNote = fields;
                } else {
                    number += dropped + 1;
                    StoredEvent.of(letter, time, fields, lastNote, dropped, number)
                            .ifPresent(recorded::add);
                    lastNote = letter == Verdict.LOST.letter() ? Fields.NONE : lastNote;
                    dropped = 0;
                }
            }
        } catch (BufferUnderflowException e) {
            LoggerFactory.getLogger(Timeline.class).warn("The history of id {} is damaged", Checks.quote(id()));
        }
    }

    /** Only a worker's turn removes old history, so it may still be stored. */
    private void forgetIfTooOld(Caps caps) {
        long last = recorded.isEmpty()
                ? Micros.NONE
                : Micros.of(recorded.get(recorded.size() - 1).at());
        if (!isUnfinished && last + caps.keepMicros <= caps.now) {
            droppedUntil = Math.max(droppedUntil, last);
            recorded.clear();
        }
    }
}
