package io.duetime.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.duetime.Duetime;
import io.duetime.PayloadCodec;
import io.duetime.RunOutcome;
import io.duetime.Task;
import io.duetime.TaskSignal;
import io.duetime.TaskType;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AssertionsTest {
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);

    // Not the default codec, so that payloads decode only if the kit asks the instance for its own.
    @RegisterExtension
    static final DuetimeExtension EXTENSION =
            new DuetimeExtension().customize(builder -> builder.codec(PayloadCodec.text()));

    @BeforeEach
    void oneOfEachState(TestKit kit, Duetime duetime) {
        duetime.worker()
                .handle(MAIL, (text, context) -> {
                    if (text.isEmpty()) {
                        throw TaskSignal.giveUp("nothing to send");
                    }
                })
                .start();
        duetime.queue(MAIL)
                .scheduleAll(List.of(
                        Task.of("later").id("waiting").after(Duration.ofHours(1)),
                        Task.of("now").id("done"),
                        Task.of("").id("dead")));
        kit.runDue();
    }

    @Test
    void passOnWhatIsTrue(TestKit kit) {
        kit.assertQueue(MAIL).hasWaiting(1).hasCompleted(1).hasDead(1);
        kit.assertTask(MAIL, "waiting")
                .isWaiting()
                .isDueIn(Duration.ofHours(1))
                .hasPayload("later")
                .hasRuns();
        kit.assertTask(MAIL, "done").hasCompleted().isAbsent();
        kit.assertTask(MAIL, "dead")
                .isDead()
                .hasErrorContaining("nothing to send")
                .hasRuns(RunOutcome.DEAD);
    }

    @Test
    void onATaskFailWithItsState(TestKit kit) {
        TaskAssert<String> waiting = kit.assertTask(MAIL, "waiting");
        TaskAssert<String> dead = kit.assertTask(MAIL, "dead");

        fails(
                () -> waiting.isDueIn(Duration.ofHours(2)),
                "is waiting until " + kit.now().plusSeconds(3600));
        fails(() -> waiting.hasPayload("sooner"), "the payload sooner, but it has later");
        fails(waiting::isDead, "expected mail task waiting to be dead");
        fails(waiting::isAbsent, "to be absent");
        fails(waiting::hasCompleted, "after the runs []");
        fails(dead::hasCompleted, "nothing to send");
        fails(dead::isWaiting, "is dead (GAVE_UP)");
        fails(dead::hasRuns, "after the runs [DEAD]");
        fails(() -> dead.hasErrorContaining("no route"), "nothing to send");
        fails(kit.assertTask(MAIL, "wating")::isWaiting, "waiting is waiting until");
    }

    @Test
    void onAQueueFailWithItsTasks(TestKit kit) {
        fails(() -> kit.assertQueue(MAIL).hasWaiting(0), "expected 0 waiting tasks but found 1");
        fails(() -> kit.assertQueue(MAIL).hasCompleted(2), "nothing to send");
        fails(() -> kit.assertQueue(MAIL).hasDead(0), "dead is dead");
    }

    @Test
    void waitingPayloadsSpanPages(TestKit kit, Duetime duetime) {
        List<Task<String>> tasks = IntStream.range(0, 1200)
                .mapToObj(i -> Task.of("mail " + i).after(Duration.ofSeconds(1200 - i)))
                .toList();
        duetime.queue(MAIL).scheduleAll(tasks);

        assertThat(kit.waitingPayloads(MAIL))
                .hasSize(1201)
                .startsWith("mail 1199")
                .endsWith("mail 0", "later");
    }

    private static void fails(ThrowingCallable assertion, String message) {
        assertThatThrownBy(assertion).isInstanceOf(AssertionError.class).hasMessageContaining(message);
    }
}
