package io.duetime.internal.groups;

import io.duetime.CancelCondition;
import io.duetime.CancelIfOutcome;
import io.duetime.CancelOutcome;
import io.duetime.GroupInfo;
import io.duetime.Limits;
import io.duetime.Page;
import io.duetime.RescheduleOutcome;
import io.duetime.Schedules;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskState;
import io.duetime.internal.check.Checks;
import io.duetime.internal.history.StoredHistories;
import io.duetime.internal.recurring.DefaultSchedules;
import io.duetime.internal.store.Needs;
import io.duetime.internal.store.TypeStore;
import io.duetime.internal.store.paging.Slice;
import io.duetime.internal.store.records.DueTime;
import io.duetime.internal.store.records.Grouped;
import io.duetime.internal.store.tasks.TaskStore;
import io.duetime.internal.support.Futures;
import io.duetime.internal.type.GroupRules;
import io.duetime.internal.type.OpenType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One group of a type. What concerns single tasks goes to the type's queue, under the id as it is stored. */
public final class DefaultTaskGroup<T> extends StoredHistories implements TaskGroup<T> {
    private final String name;
    private final OpenType<T> open;
    private final TaskStore tasks;
    private final GroupStore groups;

    /** Refuses a type that has no groups. */
    public DefaultTaskGroup(OpenType<T> open, String name) {
        super(open.store(), open.type(), open.results(), Optional.of(Checks.name("group", name)));
        this.name = name;
        this.open = open;
        Needs needs = open.needs().and(open.place(Optional.of(name), 0).features());
        TypeStore type = open.store().type(open.type());
        this.tasks = new TaskStore(type, needs);
        this.groups = new GroupStore(type, needs);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<TaskInfo> find(String id) {
        return Futures.await(tasks.find(stored(id)));
    }

    @Override
    public RescheduleOutcome reschedule(String id, Instant time) {
        return Futures.await(tasks.reschedule(stored(id), at("due time", time)));
    }

    @Override
    public RescheduleOutcome reschedule(String id, Duration delay) {
        return Futures.await(tasks.reschedule(stored(id), DueTime.after(Checks.delay("delay", delay))));
    }

    @Override
    public CancelOutcome cancel(String id) {
        return Futures.await(tasks.cancel(List.of(stored(id)))).get(0);
    }

    @Override
    public CancelIfOutcome cancelIf(String id, CancelCondition condition) {
        return Futures.await(tasks.cancelIf(List.of(Map.entry(stored(id), Checks.notNull("condition", condition)))))
                .get(0);
    }

    @Override
    public long cancelAll() {
        // Tasks move between waiting and running meanwhile. One that a run hands back is met by the second pass.
        long cancelled = cancelWaiting();
        cancelled += cancel(groups.running(name));
        return cancelled + cancelWaiting();
    }

    @Override
    public void pause() {
        Futures.await(groups.pause(name, Optional.empty()));
    }

    @Override
    public void pause(Duration duration) {
        Futures.await(groups.pause(name, Optional.of(DueTime.after(Checks.delay("pause", duration)))));
    }

    @Override
    public void pause(Instant until) {
        Futures.await(groups.pause(name, Optional.of(at("end of the pause", until))));
    }

    @Override
    public void pauseAtLeast(Duration duration) {
        Futures.await(groups.pauseAtLeast(name, DueTime.after(Checks.delay("pause", duration))));
    }

    @Override
    public void resume() {
        Futures.await(groups.resume(name));
    }

    @Override
    public void limits(Limits limits) {
        GroupRules.checkLimits(open.type().name(), open.groups().get(), Checks.notNull("limits", limits));
        Futures.await(groups.overrideLimits(name, Optional.of(limits)));
    }

    @Override
    public void resetLimits() {
        Futures.await(groups.overrideLimits(name, Optional.empty()));
    }

    @Override
    public GroupInfo counts() {
        return Futures.await(groups.read(name));
    }

    @Override
    public Page<TaskInfo> list(@Nullable String cursor, int limit) {
        Checks.between("page size", limit, 1, Checks.MAX_PAGE_SIZE);
        List<GroupStore.InLine> line = Futures.await(groups.line(name, cursor, limit + 1));
        List<String> ids = line.stream().limit(limit).map(GroupStore.InLine::id).toList();
        List<Optional<TaskInfo>> found = ids.isEmpty() ? List.of() : Futures.await(tasks.findLive(ids));
        return new Slice<>(
                found.stream()
                        .flatMap(Optional::stream)
                        .filter(task -> task.state() == TaskState.WAITING)
                        .toList(),
                found.isEmpty() || found.size() == line.size()
                        ? Optional.empty()
                        : Optional.of(line.get(found.size() - 1).cursor()));
    }

    @Override
    public Schedules<T> schedules() {
        return new DefaultSchedules<>(open, Optional.of(name));
    }

    /** Stops at the number that waited at first, so that a busy producer cannot keep it going for ever. */
    private long cancelWaiting() {
        long cancelled = 0;
        for (long left = counts().waiting(); left > 0; left -= Checks.MAX_PAGE_SIZE) {
            cancelled += cancel(Futures.await(groups.line(name, null, Checks.MAX_PAGE_SIZE)).stream()
                    .map(GroupStore.InLine::id)
                    .toList());
        }
        return cancelled;
    }

    private long cancel(List<String> storedIds) {
        return Futures.await(tasks.cancel(storedIds)).stream()
                .mapToInt(outcome ->
                        outcome == CancelOutcome.NOT_FOUND ? 0 : outcome == CancelOutcome.BOTH_CANCELLED ? 2 : 1)
                .sum();
    }

    private String stored(String id) {
        return Grouped.joinId(Optional.of(name), Checks.id(id));
    }

    private DueTime at(String what, Instant time) {
        return DueTime.at(Checks.time(what, time, open.store().roughTime()));
    }
}
