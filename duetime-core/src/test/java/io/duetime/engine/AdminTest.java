package io.duetime.engine;

import static io.duetime.fixture.Fixture.PATIENCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Admin;
import io.duetime.CancelOutcome;
import io.duetime.Duetime;
import io.duetime.Page;
import io.duetime.PayloadCodec;
import io.duetime.ReplayOutcome;
import io.duetime.RunInfo;
import io.duetime.RunOutcome;
import io.duetime.Task;
import io.duetime.TaskInfo;
import io.duetime.TaskQueue;
import io.duetime.TaskSignal;
import io.duetime.TaskState;
import io.duetime.TaskType;
import io.duetime.TypeStats;
import io.duetime.TypeStats.Total;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.testsupport.SharedRedis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AdminTest {
    private static final TaskType<String> MAIL =
            TaskType.of("mail", String.class).codec(PayloadCodec.text()).partitions(3);

    @RegisterExtension
    final Fixture fixture = new Fixture();

    private final Duetime duetime = fixture.manual();
    private final TaskQueue<String> mail = duetime.queue(MAIL);
    private final Admin admin = fixture.manual().admin();

    @Test
    void lookingAtAnUnknownTypeCreatesNothing() {
        assertThat(admin.stats("mail").partitions()).isZero();
        assertThat(admin.list("mail", TaskState.WAITING, null, 10).items()).isEmpty();
        assertThat(admin.recentRuns("mail")).isEmpty();
        assertThat(admin.forecast("mail", Duration.ofHours(1), 2)).containsExactly(0L, 0L);
        assertThat(admin.queue("mail").cancel("a")).isEqualTo(CancelOutcome.NOT_FOUND);
        assertThat(admin.queue("mail").schedules().list(null, 10).items()).isEmpty();
        assertThat(admin.replayAllDead("mail")).isZero();
        assertThat(mail.find("a")).isEmpty();
        assertThat(SharedRedis.server()
                        .call("KEYS", "duetime:" + fixture.namespace + ":*")
                        .texts())
                .isEmpty();
    }

    @Test
    void pagesGoThroughAllPartitionsInOrderEvenWhenTheirTasksLeave() {
        mail.scheduleAll(IntStream.range(0, 250)
                .mapToObj(i -> Task.of("text").id("id-" + i).after(Duration.ofSeconds(i / 10)))
                .toList());

        List<TaskInfo> listed = new ArrayList<>();
        String cursor = null;
        do {
            Page<TaskInfo> page = admin.list("mail", TaskState.WAITING, cursor, 33);
            listed.addAll(page.items());
            mail.cancel(listed.get(listed.size() - 1).id());
            cursor = page.next().orElse(null);
        } while (cursor != null);

        assertThat(listed).extracting(TaskInfo::id).hasSize(250).doesNotHaveDuplicates();
        assertThat(listed).extracting(TaskInfo::dueAt).isSorted();
        assertThatThrownBy(() -> admin.list("mail", TaskState.WAITING, "??", 10))
                .hasMessageContaining("cursor \"??\"");
    }

    @Test
    void largePayloadsShortenAPageAndLoseNoTask() {
        String large = "x".repeat(1 << 20);
        mail.scheduleAll(IntStream.range(0, 20).mapToObj(i -> Task.of(large)).toList());

        Page<TaskInfo> page = admin.list("mail", TaskState.WAITING, null, 100);
        assertThat(page.items()).hasSizeLessThan(20);
        int listed = page.items().size();
        while (page.next().isPresent()) {
            page = admin.list("mail", TaskState.WAITING, page.next().get(), 100);
            listed += page.items().size();
        }
        assertThat(listed).isEqualTo(20);
    }

    @Test
    void countsAddUpOverPartitions() {
        Worker worker = work();
        mail.scheduleAll(Stream.of("ok", "ok", "ok", "bad").map(Task::of).toList());
        mail.schedule(Task.of("ok").after(Duration.ofMinutes(90)));
        fixture.advanceAndRun(duetime, Duration.ofSeconds(2));

        TypeStats stats = admin.stats("mail");
        assertThat(List.of(stats.waiting(), stats.due(), stats.running(), stats.dead()))
                .containsExactly(1L, 0L, 0L, 1L);
        assertThat(Stream.of(Total.SCHEDULED, Total.STARTED, Total.COMPLETED, Total.DIED, Total.LATENESS_MICROS)
                        .map(stats::total))
                .containsExactly(5L, 4L, 3L, 1L, 8_000_000L);
        assertThat(admin.forecast("mail", Duration.ofHours(1), 3)).containsExactly(0L, 1L, 0L);
        assertThat(admin.types()).containsExactly("mail");
        assertThat(admin.recentRuns("mail"))
                .allMatch(run ->
                        run.worker().equals(worker.id()) && run.lateness().toSeconds() == 2)
                .extracting(RunInfo::outcome)
                .containsExactlyInAnyOrder(
                        RunOutcome.COMPLETED, RunOutcome.COMPLETED, RunOutcome.COMPLETED, RunOutcome.DEAD);
    }

    @Test
    void aWorkerIsListedFromItsStartToItsStop() {
        Worker worker = work();
        assertThat(admin.workers()).singleElement().satisfies(info -> {
            assertThat(info.id()).isEqualTo(worker.id());
            assertThat(info.types().get("mail").concurrency()).isEqualTo(16);
        });
        worker.close();
        assertThat(admin.workers()).isEmpty();
        assertThat(duetime.workers()).isEmpty();
    }

    @Test
    void aPausedTypeTakesTasksAndRunsNone() {
        work();
        admin.pause("mail");
        mail.schedule(Task.of("ok"));
        duetime.runDue(PATIENCE);
        assertThat(admin.stats("mail")).matches(stats -> stats.isPaused() && stats.due() == 1);

        admin.resume("mail");
        duetime.runDue(PATIENCE);
        assertThat(admin.stats("mail").total(Total.COMPLETED)).isEqualTo(1);
    }

    @Test
    void theDeadAreReplayedAndDeletedInBulkButNotOntoALiveId() {
        work();
        mail.scheduleAll(IntStream.range(0, 30)
                .mapToObj(i -> Task.of("bad").id("id-" + i))
                .toList());
        duetime.runDue(PATIENCE);
        String deadKey = mail.find("id-0").orElseThrow().deadKey().orElseThrow();
        mail.schedule(Task.of("ok").id("id-0").after(Duration.ofDays(1)));

        assertThat(admin.replayDead("mail", deadKey)).isEqualTo(ReplayOutcome.EXISTS);
        assertThat(admin.replayAllDead("mail")).isEqualTo(29);
        assertThat(admin.findDead("mail", deadKey).orElseThrow().payload())
                .asString(UTF_8)
                .isEqualTo("bad");
        assertThat(admin.deleteDead("mail", deadKey)).isTrue();
        assertThat(admin.replayDead("mail", "no such key")).isEqualTo(ReplayOutcome.NOT_FOUND);
        duetime.runDue(PATIENCE);
        assertThat(admin.deleteAllDead("mail")).isEqualTo(29);
        assertThat(admin.stats("mail").dead()).isZero();
    }

    private Worker work() {
        return duetime.worker()
                .handle(MAIL, (text, context) -> {
                    if (text.equals("bad")) {
                        throw TaskSignal.giveUp("bad");
                    }
                })
                .start();
    }
}
