package io.duetime.release;

import static io.duetime.TaskEvent.Kind.COMPLETED;
import static io.duetime.TaskEvent.Kind.SCHEDULED;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.NoResultException;
import io.duetime.TaskEvent;
import io.duetime.TaskHistory;
import io.duetime.TaskQueue;
import io.duetime.Worker;
import io.duetime.release.node.Fleet;
import io.duetime.release.node.Job;
import io.duetime.release.node.LocalNode;
import io.duetime.release.node.Node;
import io.duetime.testsupport.SharedRedis;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Release 0.1.0 records no history. What it does shows as a gap, and holds nothing up. */
class HistoryBesideReleaseTest {
    private static final String TYPE = "job";

    @AutoClose
    private final Fleet fleet = Fleet.manual(SharedRedis.server());

    private final Node old = fleet.addReleased("old");
    private final LocalNode today = fleet.addToday("today");
    private final TaskQueue<Job.Payload> queue =
            today.duetime().queue(today.type(TYPE).keepHistory(ofDays(7)));

    @Test
    void whatTheOldNodeDoesIsAGapAndNeverGivesAnEarlierResult() {
        today.schedule(TYPE, Job.of("reused"));
        old.schedule(TYPE, Job.of("from-old"));
        Worker worker = today.duetime()
                .worker()
                .handle(queue.type(), (job, context) -> context.result("first"))
                .start();
        today.runDue();
        worker.close();
        assertThat(queue.history("from-old")).extracting(TaskEvent::kind).containsExactly(COMPLETED);
        assertThat(queue.history("from-old").gaps()).containsExactly(TaskHistory.Gap.START_MISSING);

        today.schedule(TYPE, Job.of("reused"));
        CompletableFuture<String> result = queue.awaitResult("reused", String.class, Node.PATIENCE);
        old.startWorker(TYPE, 10, ofHours(1));
        old.runDue();

        assertThat(result.handle((value, failure) -> failure).join())
                .isInstanceOfSatisfying(
                        NoResultException.class,
                        none -> assertThat(none.reason()).isEqualTo(NoResultException.Reason.NOT_RECORDED));
        assertThat(queue.history("reused"))
                .extracting(TaskEvent::kind)
                .containsExactly(SCHEDULED, COMPLETED, SCHEDULED);
        assertThat(queue.history("reused").gaps()).containsExactly(TaskHistory.Gap.END_MISSING);
        assertThat(queue.result("reused", String.class)).isEmpty();
        assertThat(fleet.stored(TYPE).formats()).containsOnly(1);

        today.startWorker(TYPE, 10, ofHours(1));
        fleet.advance(ofDays(8));
        today.runDue();
        assertThat(today.duetime().admin().stats(TYPE).history().orElseThrow().bytes())
                .isZero();
    }
}
