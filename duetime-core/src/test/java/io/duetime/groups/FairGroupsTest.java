package io.duetime.groups;

import static io.duetime.fixture.Scenario.numbered;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.duetime.CancelOutcome;
import io.duetime.GroupInfo;
import io.duetime.Limits;
import io.duetime.RunOutcome;
import io.duetime.ScheduleOutcome;
import io.duetime.ScheduleResult;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskType;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Scenario;
import io.duetime.internal.store.records.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FairGroupsTest {
    private static final TaskType<String> HOOK =
            TaskType.of("hook", String.class).fairGroups();

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Scenario on = new Scenario(fixture, HOOK);

    @Test
    void groupsTakeTurnsAndLeaveNothingBehind() {
        on.add("a", numbered("a", 5));
        on.add("b", "b0", "b1");
        on.queue.schedule(Task.of("none"));

        assertThat(on.drain(1)).containsExactly("a0", "b0", "none", "a1", "b1", "a2", "a3", "a4");
        assertThat(on.raw().contentKeys()).isEmpty();
    }

    @Test
    void freeSlotsAreSharedEvenlyAndALoneGroupGetsThemAll() {
        on.add("a", numbered("a", 100));
        on.add("b", numbered("b", 100));
        on.add("c", "c0");

        assertThat(on.claim(9)).containsExactlyInAnyOrder("a0", "a1", "a2", "a3", "b0", "b1", "b2", "b3", "c0");
        on.queue.group("b").pause();
        assertThat(on.claim(3)).containsExactly("a4", "a5", "a6");
    }

    @Test
    void withMoreGroupsThanSlotsTheyKeepTheirTurnsWhetherTheyHaveRulesOrNot() {
        for (String group : List.of("a", "b", "c", "d", "e")) {
            on.add(group, numbered(group, 2));
        }
        on.queue.group("c").limits(Limits.none().concurrency(5));
        on.queue.schedule(Task.of("a-later").group("a").after(ofMinutes(1)));

        assertThat(on.drain(4)).containsExactly("a0", "b0", "c0", "d0", "e0", "a1", "b1", "c1", "d1", "e1");
        assertThat(on.waitForTask()).hasValue(ofMinutes(1));
    }

    @Test
    void anExpiredTaskAmongThoseOfABusyTurnIsNotCountedAsRunning() {
        on.add("a", "a0", "a1");
        on.queue.schedule(
                Task.of("b0").group("b").expiresAt(fixture.clock.instant().plusSeconds(60)));
        on.add("b", "b1");
        on.add("c", "c0");
        fixture.clock.advance(ofMinutes(2));

        assertThat(on.claim(3)).containsExactly("a0", "c0");
        assertThat(Stream.of("a", "b", "c").map(group -> on.queue.group(group).counts()))
                .extracting(GroupInfo::waiting, GroupInfo::running)
                .containsExactly(tuple(1L, 1L), tuple(1L, 0L), tuple(0L, 1L));
        on.end("a0", Verdict.COMPLETED);
        on.end("c0", Verdict.COMPLETED);
        assertThat(on.drain(2)).containsExactly("a1", "b1");
    }

    @Test
    void groupsThatFallDueTogetherEachGetATurnBeforeAnyGetsASecond() {
        for (String group : numbered("g", 30)) {
            on.queue.scheduleAll(Stream.of(numbered(group + "-", 3))
                    .map(payload -> Task.of(payload).group(group).after(ofMinutes(1)))
                    .toList());
        }
        assertThat(on.claim(5)).isEmpty();
        assertThat(on.waitForTask()).hasValue(ofMinutes(1));
        fixture.clock.advance(ofMinutes(1));

        assertThat(on.drain(1).subList(0, 30)).allMatch(payload -> payload.endsWith("-0"));
    }

    @Test
    void aPriorityCountsWithinItsGroupAndARecoveredTaskKeepsItsPlace() {
        on.add("a", numbered("a", 1000));
        on.queue.schedule(Task.of("a-urgent").group("a").priority(9));
        Stream.of(numbered("b", 3))
                .forEach(one -> on.queue.schedule(Task.of(one).group("b").priority(9)));

        assertThat(on.claim(4)).containsExactly("a-urgent", "b0", "a0", "b1");
        on.loseWorker();
        assertThat(on.claim(6)).containsExactlyInAnyOrder("a-urgent", "a0", "a1", "b0", "b1", "b2");
    }

    @Test
    void anUrgentTaskThatIsNotDueHoldsUpNoOther() {
        on.queue.schedule(Task.of("later").group("a").priority(9).after(ofHours(1)));
        on.add("a", "now");

        assertThat(on.drain(4)).containsExactly("now");
        assertThat(on.waitForTask()).hasValue(ofHours(1));
    }

    @Test
    void anIdIsUniqueWithinItsGroupWhateverItsText() {
        List<String> odd = List.of("a", "a~", "~~a", "%7E", "~\u001f", "a~\u001fb", "商户 {1}", "x~0f-1");
        for (String group : odd) {
            for (String id : odd.stream().filter(id -> !id.startsWith("~~")).toList()) {
                ScheduleResult result =
                        on.queue.schedule(Task.of(group + "/" + id).group(group).id(id));
                assertThat(result.outcome()).isEqualTo(ScheduleOutcome.CREATED);
                assertThat(result.id()).isEqualTo(id);
                TaskInfo found = on.queue.group(group).find(id).orElseThrow();
                assertThat(List.of(found.id(), found.group().orElseThrow())).containsExactly(id, group);
                assertThat(found.scheduleName()).isEmpty();
            }
            assertThat(on.queue.group(group).counts().waiting()).isEqualTo(7);
        }
        assertThat(on.queue.schedule(Task.of("again").group("a").id("a")).outcome())
                .isEqualTo(ScheduleOutcome.EXISTS);
        assertThat(on.queue.cancel("a")).isEqualTo(CancelOutcome.NOT_FOUND);
        assertThat(on.queue.group("a").cancel("a")).isEqualTo(CancelOutcome.CANCELLED);
        assertThat(on.drain(16)).hasSize(55).doesNotContain("a/a");
        assertThat(on.raw().contentKeys()).isEmpty();
    }

    @Test
    void tasksFromBeforeTheGroupsRunAsOneGroup() {
        TaskType<String> plain = TaskType.of("old", String.class);
        Scenario before = new Scenario(fixture, plain);
        before.queue.scheduleAll(Stream.of(numbered("old", 700)).map(Task::of).toList());
        before.queue.schedule(Task.of("urgent").priority(3).after(ofHours(1)));
        String running = before.claim(1).get(0);

        Scenario after = new Scenario(fixture, plain.fairGroups());
        after.add("a", "a0");
        assertThat(after.stats().nextDueAt()).hasValue(fixture.clock.instant());
        assertThat(before.end(running, Verdict.RETRIED)).isEqualTo(RunOutcome.RETRIED);

        assertThat(after.claim(2)).contains("a0").hasSize(2);
        after.loseWorker();
        fixture.clock.advance(ofHours(1));
        assertThat(after.drain(16)).hasSize(702).doesNotHaveDuplicates();
        assertThat(after.raw().contentKeys()).isEmpty();
    }

    @Test
    void aDamagedGroupRecordLosesNoTask() {
        on.add("a", "a0", "a1");
        on.add("b", "b0");
        on.raw().call("HSET", "groups", "a", "damaged");

        assertThat(on.drain(2)).containsExactly("b0", "a0", "a1");
        assertThat(on.waitForTask()).isEmpty();
        assertThat(on.raw().contentKeys()).isEmpty();
    }
}
