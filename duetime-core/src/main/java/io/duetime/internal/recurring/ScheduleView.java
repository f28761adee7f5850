package io.duetime.internal.recurring;

import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.ScheduleInfo;
import io.duetime.internal.check.Checks;
import io.duetime.internal.store.records.Body;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.ScheduleRecord;
import io.duetime.internal.store.records.Sharding;
import io.duetime.internal.store.records.State;
import io.duetime.internal.store.relay.TaskMessage;
import io.duetime.internal.store.schedules.StoredSchedule;
import io.duetime.internal.support.Micros;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stored schedule as users see it. */
record ScheduleView(
        StoredSchedule stored,
        Optional<ScheduleRecord> record,
        Optional<Recurrence> recurrence,
        Optional<CalendarPlan> plan)
        implements ScheduleInfo {

    /** As in {@code recurring.lua}. */
    private static final long CLOCK_SLACK = 60_000_000;

    static ScheduleView of(StoredSchedule stored, Map<String, CalendarPlan> plans) {
        return new ScheduleView(
                stored,
                Optional.ofNullable(stored.record()),
                RecurrenceFormat.decode(stored.recurrence()),
                Optional.ofNullable(plans.get(stored.name())));
    }

    /** Returns the next time as it would be after a pause that ends now. */
    long nextAfterPause() {
        return isReadable() ? timeline().skipTo(next(), stored.readAt()) : storedNext();
    }

    @Override
    public String name() {
        return Grouped.nameOf(stored.name());
    }

    @Override
    public Optional<String> group() {
        return Grouped.groupOf(stored.name());
    }

    @Override
    public int priority() {
        return Body.decodeOrRaw(stored.body()).priority();
    }

    @Override
    public State state() {
        if (!isReadable()) {
            return State.UNREADABLE;
        }
        ScheduleRecord own = record.orElseThrow();
        boolean waitsForItsRun = recurrence.orElseThrow().kind() == Recurrence.Kind.FIXED_DELAY && own.unfinished() > 0;
        if (isDeclared() && own.declaredUntil() <= stored.readAt()) {
            return State.ORPHANED;
        } else if (own.orphaned()) {
            return State.UNREADABLE;
        } else if (own.paused()) {
            return State.PAUSED;
        }
        return next() == Micros.NONE && !waitsForItsRun && !waitsForItsCalendar() ? State.ENDED : State.ACTIVE;
    }

    @Override
    public byte[] payload() {
        return Body.decodeOrRaw(stored.body()).payload().clone();
    }

    @Override
    public Optional<Instant> nextAt() {
        return record.filter(own -> state() == State.ACTIVE).flatMap(own -> Micros.optionalInstant(next()));
    }

    @Override
    public List<Instant> preview(int count) {
        Checks.between("count", count, 0, Checks.MAX_PAGE_SIZE);
        return nextAt().map(next -> Preview.times(timeline(), Micros.of(next), count))
                .orElse(List.of());
    }

    @Override
    public boolean isDeclared() {
        return record.filter(own -> own.declaredUntil() > 0).isPresent();
    }

    @Override
    public boolean isAheadOfClock() {
        return record.filter(own -> Math.max(own.lastInstant(), own.lastEnded()) > stored.readAt() + CLOCK_SLACK)
                .isPresent();
    }

    @Override
    public Optional<CalendarState> calendarState() {
        return plan.filter(own -> isReadable()).map(own -> own.state(recurrence.orElseThrow(), next()));
    }

    @Override
    public List<String> warnings() {
        return plan.filter(own -> isReadable())
                .map(own -> own.warnings(recurrence.orElseThrow(), next()))
                .orElse(List.of());
    }

    @Override
    public Optional<String> unfinishedId() {
        return unfinishedIds().stream().findFirst();
    }

    @Override
    public List<String> unfinishedIds() {
        return stored.unfinishedIds();
    }

    @Override
    public int shards() {
        return Sharding.of(stored.body()).map(Sharding::count).orElse(1);
    }

    @Override
    public Optional<String> finalStepType() {
        return Sharding.of(stored.body()).flatMap(Sharding::finalStep).map(step -> TaskMessage.typeOf(step.target()));
    }

    @Override
    public long occurrences() {
        return record.map(ScheduleRecord::created).orElse(0L);
    }

    @Override
    public long skipped() {
        return record.map(ScheduleRecord::skipped).orElse(0L);
    }

    @Override
    public Optional<RunOutcome> lastOutcome() {
        return record.flatMap(ScheduleRecord::lastOutcome);
    }

    @Override
    public Optional<Instant> lastEndedAt() {
        return record.filter(own -> own.lastOutcome().isPresent()).map(own -> Micros.instant(own.lastEnded()));
    }

    private boolean isReadable() {
        return record.isPresent()
                && recurrence
                        .filter(own -> own.calendar().isEmpty() || plan.isPresent())
                        .isPresent();
    }

    private boolean waitsForItsCalendar() {
        return plan.filter(own -> !own.hasEnded(recurrence.orElseThrow())).isPresent();
    }

    private long storedNext() {
        return record.map(ScheduleRecord::next).orElse(Micros.NONE);
    }

    private long next() {
        return plan.map(own -> own.next(recurrence.orElseThrow(), storedNext())).orElseGet(this::storedNext);
    }

    private Timeline timeline() {
        Recurrence own = recurrence.orElseThrow();
        return plan.map(calendar -> calendar.timeline(own)).orElseGet(() -> new Timeline(stored.name(), own));
    }

    @Override
    public String toString() {
        return "ScheduleInfo[name=" + name() + ", state=" + state() + ", nextAt=" + nextAt().orElse(null) + "]";
    }
}
