package io.duetime.groups;

import static io.duetime.fixture.Scenario.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.duetime.GroupBlock;
import io.duetime.GroupInfo;
import io.duetime.HandlerOptions;
import io.duetime.LayoutException;
import io.duetime.Limits;
import io.duetime.Page;
import io.duetime.Recurrence;
import io.duetime.RunOutcome;
import io.duetime.Schedule;
import io.duetime.ScheduleInfo;
import io.duetime.Task;
import io.duetime.TaskGroup;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.records.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ManagingGroupsTest {
    private static final TaskType<String> HOOK =
            TaskType.of("hook", String.class).fairGroups();

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Scenario on = new Scenario(fixture, HOOK);

    @Test
    void aPauseAndLimitsOutliveTheTasksAndAreListedUntilUndone() {
        TaskGroup<String> paused = on.queue.group("paused");
        TaskGroup<String> limited = on.queue.group("limited");
        paused.pause();
        limited.limits(Limits.none().concurrency(1));
        on.add("limited", "l0");
        assertThat(on.drain(4)).containsExactly("l0");
        on.add("paused", "p0");
        on.add("limited", "l1", "l2");
        on.add("busy", "b0");

        assertThat(on.claim(8)).containsExactlyInAnyOrder("l1", "b0");
        assertThat(on.queue.groups(null, 10).items())
                .extracting(
                        GroupInfo::name, GroupInfo::waiting, GroupInfo::running, GroupInfo::isPaused, GroupInfo::limits)
                .containsExactly(
                        tuple("paused", 1L, 0L, true, Limits.none()),
                        tuple("limited", 1L, 1L, false, Limits.none().concurrency(1)),
                        tuple("busy", 0L, 1L, false, Limits.none()));

        paused.resume();
        limited.resetLimits();
        on.loseWorker();
        assertThat(on.drain(8)).hasSize(4);
        assertThat(on.raw().contentKeys()).isEmpty();
    }

    @Test
    void aPauseMayHaveAnEndAndItsTasksAreNoLateBacklog() {
        on.add("a", numbered("a", 100));
        on.queue.group("a").pause(ofHours(1));
        on.queue.group("empty").pause(ofMinutes(90));
        Instant end = fixture.clock.instant().plus(ofHours(1));
        fixture.clock.advance(ofMinutes(30));

        assertThat(on.queue.group("a").counts().pausedUntil()).hasValue(end);
        assertThat(on.queue.group("a").counts().due()).isEqualTo(100);
        assertThat(on.stats().nextDueAt()).hasValue(end);
        assertThat(on.duetime.admin().list("hook", TaskState.WAITING, null, 10).items())
                .hasSize(10)
                .allSatisfy(task -> assertThat(task.blockedBy()).hasValue(GroupBlock.PAUSED));

        fixture.clock.advance(ofHours(1));
        assertThat(on.stats().nextDueAt()).hasValue(end);
        assertThat(on.drain(16)).hasSize(100);
        assertThat(on.raw().contentKeys()).isEmpty();
    }

    @Test
    void pausingAtLeastLengthensAPauseAndNeverShortensOne() {
        Instant now = fixture.clock.instant();
        TaskGroup<String> group = on.queue.group("a");

        group.pauseAtLeast(ofMinutes(2));
        assertThat(group.counts().pausedUntil()).hasValue(now.plus(ofMinutes(2)));
        group.pauseAtLeast(ofHours(1));
        group.pauseAtLeast(ofMinutes(2));
        group.pauseAtLeast(ofMinutes(0));
        assertThat(group.counts().pausedUntil()).hasValue(now.plus(ofHours(1)));

        group.pause();
        group.pauseAtLeast(ofMinutes(2));
        fixture.clock.advance(ofHours(2));
        assertThat(group.counts().isPaused()).isTrue();
    }

    @Test
    void aTypeThatIsCreatedAheadIsListedAndHasItsGroupsByName() {
        on.duetime.admin().create(TaskType.of("ahead", String.class).orderedGroups());

        assertThat(on.duetime.admin().types()).contains("ahead");
        on.duetime.admin().queue("ahead").schedule(Task.of(new byte[0]).group("a"));
        assertThat(on.duetime.admin().queue("ahead").group("a").counts().waiting())
                .isEqualTo(1);
    }

    @Test
    void aBacklogThatNothingBlocksIsLate() {
        Instant start = fixture.clock.instant();
        on.add("a", numbered("a", 10));
        fixture.clock.advance(ofMinutes(5));
        on.claim(2);

        assertThat(on.stats().nextDueAt()).hasValue(start);
    }

    @Test
    void cancellingAGroupTakesItsWaitingAndRunningTasksAndNoOthers() {
        on.add("a", numbered("a", 2500));
        on.add("b", "b0", "b1");
        on.claim(2);

        assertThat(on.queue.group("a").cancelAll()).isEqualTo(2500);
        assertThat(on.end("a0", Verdict.RETRIED)).isEqualTo(RunOutcome.CANCELLED);
        assertThat(on.end("b0", Verdict.COMPLETED)).isEqualTo(RunOutcome.COMPLETED);
        assertThat(on.drain(16)).containsExactly("b1");
        assertThat(on.raw().contentKeys()).isEmpty();
    }

    @Test
    void groupsAreListedAcrossPartitionsPageByPage() {
        TaskQueue<String> spread = on.duetime.queue(
                TaskType.of("spread", String.class).partitions(4).fairGroups());
        spread.scheduleAll(
                Stream.of(numbered("g", 30)).map(one -> Task.of("x").group(one)).toList());

        Page<GroupInfo> first = spread.groups(null, 20);
        Page<GroupInfo> second = spread.groups(first.next().orElseThrow(), 20);
        assertThat(Stream.concat(first.items().stream(), second.items().stream())
                        .map(GroupInfo::name))
                .containsExactlyInAnyOrder(numbered("g", 30));
        assertThat(second.next()).isEmpty();
        assertThat(on.duetime.admin().stats("spread").groups().orElseThrow().groups())
                .isEqualTo(30);
    }

    @Test
    void theAdminApiTakesATypesGroupsAsTheyAreStored() {
        on.add("a", "a0");
        TaskQueue<byte[]> byName = fixture.manual().admin().queue("hook");
        byName.schedule(Task.of("a1".getBytes(UTF_8)).group("a"));
        byName.group("a").pause();
        assertThat(byName.groups(null, 10).items())
                .extracting(GroupInfo::waiting)
                .containsExactly(2L);

        on.duetime.queue(TaskType.of("plain", String.class)).schedule(Task.of("x"));
        TaskQueue<byte[]> plain = on.duetime.admin().queue("plain");
        assertThat(plain.groups(null, 10).items()).isEmpty();
        assertThatThrownBy(() -> plain.group("a")).hasMessageContaining("has no groups");
        assertThat(on.duetime.admin().stats("plain").groups()).isEmpty();
    }

    @Test
    void aSchedulesOccurrencesTakeItsGroupAndPriority() {
        TaskType<String> type =
                TaskType.of("report", String.class).partitions(8).fairGroups();
        TaskQueue<String> reports = on.duetime.queue(type);
        List<String> seen = new CopyOnWriteArrayList<>();
        Recurrence hourly = Recurrence.every(ofHours(1));
        on.duetime
                .worker()
                .handle(
                        type,
                        (payload, context) -> seen.add(context.group().orElseThrow() + " " + context.priority() + " "
                                + context.scheduleName().orElseThrow()))
                .declare(type, Schedule.of("da~ily", hourly, "x").group("a").priority(4))
                .start();
        reports.group("b").schedules().put("da~ily", hourly, "x");
        reports.group("b").pause();

        fixture.advanceAndRun(on.duetime, ofHours(1));

        assertThat(seen).containsExactly("a 4 da~ily");
        assertThat(reports.schedules().find("da~ily")).isEmpty();
        ScheduleInfo held = reports.group("b").schedules().find("da~ily").orElseThrow();
        assertThat(List.of(held.name(), held.group().orElseThrow())).containsExactly("da~ily", "b");
        assertThat(reports.group("b").find(held.unfinishedId().orElseThrow()).flatMap(TaskInfo::blockedBy))
                .hasValue(GroupBlock.PAUSED);
        assertThat(reports.group("b").schedules().remove("da~ily")).isTrue();
        assertThat(reports.group("b").counts().waiting()).isZero();
    }

    @Test
    void aGroupListsOnlyItsOwnSchedules() {
        TaskQueue<String> reports = on.duetime.queue(
                TaskType.of("spread", String.class).fairGroups().partitions(3));
        Recurrence hourly = Recurrence.every(ofHours(1));
        reports.schedules().put("no group", hourly, "x");
        for (String group : List.of("a", "b", "bb", "c")) {
            List.of("1", "2", "3")
                    .forEach(name -> reports.group(group).schedules().put(group + name, hourly, "x"));
        }

        Page<ScheduleInfo> first = reports.group("b").schedules().list(null, 2);
        Page<ScheduleInfo> second =
                reports.group("b").schedules().list(first.next().orElseThrow(), 2);
        assertThat(first.items()).extracting(ScheduleInfo::name).containsExactly("b1", "b2");
        assertThat(second.items()).extracting(ScheduleInfo::name).containsExactly("b3");
        assertThat(second.next()).isEmpty();
        assertThat(reports.schedules().list(null, 100).items()).hasSize(13);
    }

    @Test
    void whatMakesNoSenseIsRefusedByName() {
        TaskType<String> plain = TaskType.of("plain", String.class);
        TaskType<String> ordered = TaskType.of("ordered", String.class).orderedGroups();
        HandlerOptions three =
                HandlerOptions.defaults().groupLimits(Limits.none().concurrency(3));

        assertThatThrownBy(ordered::fairGroups).hasMessageContaining("both fairGroups() and orderedGroups()");
        assertThatThrownBy(HOOK::pauseGroupOnDeath).hasMessageContaining("needs orderedGroups()");
        assertThatThrownBy(() -> on.duetime.queue(plain).schedule(Task.of("x").group("a")))
                .hasMessageContainingAll("plain", "fairGroups()");
        assertThatThrownBy(() -> on.duetime
                        .queue(ordered)
                        .schedule(Task.of("x").group("a").priority(1)))
                .hasMessageContaining("rule out priority 1");
        assertThatThrownBy(() -> on.duetime.worker().handle(plain, three, (payload, context) -> {}))
                .hasMessageContaining("groupLimits");
        assertThatThrownBy(() -> on.duetime.worker().handle(ordered, three, (payload, context) -> {}))
                .hasMessageContaining("one task at a time");
        assertThatThrownBy(() -> Task.of("x").group(" ")).hasMessageContaining("group must not be blank");
        assertThatThrownBy(() -> on.duetime
                        .queue(TaskType.of("hook", String.class).orderedGroups())
                        .schedule(Task.of("x")))
                .isInstanceOf(LayoutException.class)
                .hasMessageContaining("fair groups");
        assertThat(on.duetime.admin().types()).containsExactly("hook");
    }
}
