package io.duetime.internal.recurring;

import io.duetime.Page;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.Schedules;
import io.duetime.Schedules.PutOutcome;
import io.duetime.TaskHistory;
import io.duetime.internal.check.Checks;
import io.duetime.internal.history.StoredHistories;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.paging.Index;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.records.ScheduleRecord;
import io.duetime.internal.store.schedules.NewSchedule;
import io.duetime.internal.store.schedules.ScheduleStore;
import io.duetime.internal.store.schedules.StoredSchedule;
import io.duetime.internal.support.Bytes;
import io.duetime.internal.support.Futures;
import io.duetime.internal.type.OpenType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A type's schedules. */
public final class DefaultSchedules<T> implements Schedules<T> {
    private record InfoPage(List<ScheduleInfo> items, Optional<String> next) implements Page<ScheduleInfo> {}

    private final OpenType<T> type;
    private final Optional<String> group;
    private final TypeStore typeStore;
    private final Needs needs;
    private final ScheduleStore schedules;

    /** With a group, names are those within it. */
    public DefaultSchedules(OpenType<T> type, Optional<String> group) {
        this.type = type;
        this.group = group;
        this.typeStore = type.store().type(type.type());
        this.needs = type.needs();
        this.schedules = new ScheduleStore(typeStore, needs);
    }

    @Override
    public PutOutcome put(String name, Recurrence recurrence, T payload) {
        return put(List.of(encode(Schedule.of(name, recurrence, payload)))).get(0);
    }

    @Override
    public List<PutOutcome> putAll(List<Schedule<T>> all) {
        return put(Checks.each("schedules", all, this::encode));
    }

    @Override
    public List<Instant> preview(String name, Recurrence recurrence, int count) {
        Checks.between("count", count, 0, Checks.MAX_PAGE_SIZE);
        ScheduleEncoder.checkTimes(
                Checks.notNull("recurrence", recurrence), type.store().roughTime());
        // A put of the same recurrence keeps the next time.
        return view(name)
                .filter(own -> own.state() == ScheduleInfo.State.ACTIVE && !own.isAheadOfClock())
                .filter(own -> own.recurrence().equals(Optional.of(recurrence)))
                .map(own -> own.preview(count))
                .orElseGet(() -> Preview.of(type.store(), stored(name), recurrence, count));
    }

    @Override
    public Optional<ScheduleInfo> find(String name) {
        return view(name).map(ScheduleInfo.class::cast);
    }

    @Override
    public Page<ScheduleInfo> list(@Nullable String cursor, int limit) {
        Page<StoredSchedule> page = group.isEmpty() ? readPage(cursor, limit) : readPageOfGroup(cursor, limit);
        return new InfoPage(List.copyOf(views(page.items())), page.next());
    }

    private Page<StoredSchedule> readPage(@Nullable String cursor, int limit) {
        return Futures.await(schedules.list(cursor, limit, stored -> stored));
    }

    /** A group's stored names begin alike, so they are one range of the type's list. */
    private Page<StoredSchedule> readPageOfGroup(@Nullable String cursor, int limit) {
        String prefix = Grouped.join(group, "");
        Page<StoredSchedule> page =
                readPage(cursor == null ? new Index.Position(0, Bytes.of(prefix)).cursor() : cursor, limit);
        boolean isPastTheEnd = page.items().stream().anyMatch(one -> !one.name().startsWith(prefix));
        return new Slice<>(
                page.items().stream()
                        .filter(one -> Grouped.groupOf(one.name()).equals(group))
                        .toList(),
                isPastTheEnd ? Optional.empty() : page.next());
    }

    @Override
    public boolean remove(String name) {
        return Futures.await(schedules.remove(stored(name)));
    }

    @Override
    public boolean pause(String name) {
        return Futures.await(schedules.pause(stored(name)));
    }

    @Override
    public boolean resume(String name) {
        Optional<Boolean> wasThere = Optional.empty();
        while (wasThere.isEmpty()) {
            Optional<ScheduleView> seen = view(name);
            wasThere = seen.isEmpty() ? Optional.of(false) : Futures.await(resume(seen.get()));
        }
        return wasThere.get();
    }

    @Override
    public TriggerOutcome trigger(String name) {
        return Futures.await(schedules.trigger(stored(name)));
    }

    @Override
    public List<TaskHistory> occurrences(String name, int limit) {
        Optional<ScheduleRecord> record =
                Futures.await(schedules.find(stored(name))).map(StoredSchedule::record);
        return new StoredHistories(type.store(), type.type(), type.results(), group)
                .occurrences(stored(name), record, limit);
    }

    private NewSchedule encode(Schedule<T> schedule) {
        Optional<String> own = Checks.notNull("schedule", schedule).group();
        if (group.isPresent() && own.isPresent() && !own.equals(group)) {
            throw new IllegalArgumentException("Schedule " + Checks.quote(schedule.name()) + " has group "
                    + Checks.quote(own.get()) + ", so it cannot be put into group " + Checks.quote(group.get()));
        }
        return ScheduleEncoder.encode(type, group.map(schedule::group).orElse(schedule));
    }

    private List<PutOutcome> put(List<NewSchedule> encoded) {
        return Futures.await(SchedulePuts.put(typeStore, needs, encoded, 0, Duration.ZERO));
    }

    /** An outdated schedule is replanned first. Done later, that would bring back times of the pause. */
    private CompletableFuture<Optional<Boolean>> resume(ScheduleView seen) {
        Optional<CalendarPlan> outdated = seen.plan().filter(CalendarPlan::isOutdated);
        if (outdated.isEmpty()) {
            return schedules.resume(seen.stored(), seen.nextAfterPause());
        }
        return typeStore.creating(
                needs,
                partitions -> Replanner.replan(
                                ScheduleStore.partitionOf(
                                        partitions, seen.stored().name()),
                                List.of(seen.stored()),
                                Map.of(seen.stored().name(), outdated.get()))
                        .thenApply(done -> Optional.empty()));
    }

    private Optional<ScheduleView> view(String name) {
        return views(Futures.await(schedules.find(stored(name))).stream().toList()).stream()
                .findFirst();
    }

    private List<ScheduleView> views(List<StoredSchedule> stored) {
        Map<String, CalendarPlan> plans = Futures.await(CalendarPlan.load(typeStore, needs, stored));
        return stored.stream().map(one -> ScheduleView.of(one, plans)).toList();
    }

    private String stored(String name) {
        return Grouped.join(group, Checks.name("schedule name", name));
    }
}
