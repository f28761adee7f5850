package io.duetime.test;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.duetime.Duetime;
import io.duetime.Handler;
import io.duetime.Recurrence;
import io.duetime.Schedule;
import io.duetime.Task;
import io.duetime.TaskType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FollowUpKitTest {
    private static final TaskType<String> SETTLE = TaskType.of("settle", String.class);
    private static final TaskType<String> MAIL = TaskType.of("mail", String.class);
    private static final Handler<String> SETTLER = (text, context) -> context.followWith(
            MAIL,
            Task.of(context.shard().toString()).after(ofHours(context.shard().index() + 1L)));

    @RegisterExtension
    static final DuetimeExtension EXTENSION = new DuetimeExtension();

    @Test
    void advanceRunsShardsTheirFinalStepAndTheirFollowUpsEachAtItsTime(TestKit kit, Duetime duetime) {
        Instant start = kit.now();
        List<String> mails = new CopyOnWriteArrayList<>();
        duetime.worker()
                .handle(SETTLE, SETTLER)
                .handle(MAIL, (text, context) -> mails.add(text + " " + Duration.between(start, context.startedAt())))
                .declare(
                        SETTLE,
                        Schedule.of("daily", Recurrence.every(ofDays(1)), "")
                                .shards(2)
                                .then(MAIL, "done"))
                .start();

        kit.advance(ofHours(30));

        assertThat(mails).containsExactly("done PT24H", "shard 0 of 2 PT25H", "shard 1 of 2 PT26H");
    }

    @Test
    void aContextWithoutRedisHasAShardAndKeepsTheFollowUps() throws Exception {
        TestTaskContext context = TestTaskContext.of("settle", "s").shard(6, 8);

        SETTLER.handle("", context);

        assertThat(context.followUps(MAIL)).extracting(Task::payload).containsExactly("shard 6 of 8");
        assertThat(context.followUps(SETTLE)).isEmpty();
    }
}
