package io.duetime.release;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Schedules;
import io.duetime.Task;
import io.duetime.TaskType;
import io.duetime.release.node.Fleet;
import io.duetime.release.node.Job;
import io.duetime.release.node.LocalNode;
import io.duetime.release.node.Node;
import io.duetime.testsupport.SharedRedis;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Release 0.1.0 runs the type that follow-ups and a schedule's final step lead to. */
class FollowUpsBesideReleaseTest {
    private static final TaskType<String> SOURCE = TaskType.of("source", String.class);
    private static final String TARGET = "job";

    @AutoClose
    private final Fleet fleet = Fleet.manual(SharedRedis.server());

    private final Node old = fleet.addReleased("old");
    private final LocalNode today = fleet.addToday("today");

    @BeforeEach
    void theOldNodeRunsTheTarget() {
        old.usePartitions(TARGET, 4);
        old.startWorker(TARGET, 10, ofHours(1));
        old.runDue();
    }

    @AfterEach
    void theTargetIsNotRaised() {
        assertThat(old.stallReasons()).isEmpty();
        assertThat(fleet.stored(TARGET).formats()).containsOnly(1);
        assertThat(old.releasedMonitorsFailure()).isEmpty();
    }

    @Test
    void itRunsEachFollowUpOnceAtItsTime() {
        TaskType<Job.Payload> target = today.type(TARGET);
        today.duetime().queue(SOURCE).schedule(Task.of("order"));
        today.duetime()
                .worker()
                .handle(SOURCE, (order, context) -> {
                    context.followWith(target, Job.of("plain").toTask());
                    context.followWith(target, Job.of("urgent").toTask().priority(9));
                    context.followWith(target, Job.of("quiet").toTask().debounce(ofMinutes(5), ofHours(1)));
                    context.followWith(
                            target, Job.of("later").after(ofMinutes(5)).toTask());
                })
                .start();

        today.runDue();
        old.runDue();
        assertThat(old.runs()).extracting(Node.Run::id).containsExactlyInAnyOrder("plain", "urgent");

        fleet.advance(ofMinutes(5));
        today.runDue();
        old.runDue();
        assertThat(old.runs()).extracting(Node.Run::id).containsExactlyInAnyOrder("plain", "urgent", "quiet", "later");
        assertThat(fleet.stored(TARGET).dump().keySet()).noneMatch(key -> key.endsWith(":deliveries"));
    }

    @Test
    void itRunsTheFinalStepOfShards() {
        Schedules<String> schedules = today.duetime().queue(SOURCE).schedules();
        schedules.putAll(List.of(Schedule.of("nightly", Recurrence.every(ofDays(1)), "all")
                .shards(2)
                .then(today.type(TARGET), Job.of("report").toTask().payload())));
        today.duetime().worker().handle(SOURCE, (all, context) -> {}).start();

        schedules.trigger("nightly");
        today.runDue();
        old.runDue();

        assertThat(old.runs()).hasSize(1);
        assertThat(old.find(TARGET, old.runs().get(0).id())).isEmpty();
    }
}
