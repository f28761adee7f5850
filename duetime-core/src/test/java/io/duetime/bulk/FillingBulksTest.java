package io.duetime.bulk;

import static io.duetime.bulk.Rows.DEFAULTS;
import static io.duetime.bulk.Rows.ROW;
import static io.duetime.fixture.Fixture.PATIENCE;
import static io.duetime.fixture.Scenario.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import io.duetime.HandlerOptions;
import io.duetime.Limits;
import io.duetime.RunListener;
import io.duetime.Task;
import io.duetime.Worker;
import io.duetime.fixture.Fixture;
import io.duetime.fixture.Logs;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tasks share a call. */
class FillingBulksTest {
    private static final HandlerOptions LINGERS = DEFAULTS.bulkLinger(Duration.ofHours(1));

    @RegisterExtension
    final Fixture fixture = new Fixture();

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 16", "8, 1", "8, 2", "8, 16"})
    void bulksAreFullWhileEnoughTasksAreDue(int partitions, int concurrency) {
        Rows rows = new Rows(
                        fixture.manual(builder -> builder.listener(new RunListener() {})), ROW.partitions(partitions))
                .add(numbered("r", 1700));
        rows.handle(500, DEFAULTS.concurrency(concurrency), tasks -> {});

        rows.run();

        assertThat(rows.sizes()).containsExactlyInAnyOrder(500, 500, 500, 200);
        assertThat(rows.calls.stream().flatMap(List::stream)).doesNotHaveDuplicates();
        assertThat(rows.completed()).isEqualTo(1700);
    }

    @Test
    void aLoneTaskDoesNotWaitForOthers() {
        Rows rows = new Rows(fixture.live());
        rows.queue.schedule(Task.of("later").after(Duration.ofHours(1)));
        rows.handle(500, DEFAULTS, tasks -> {});

        rows.add("now").awaitCompleted(1);

        assertThat(rows.calls).containsExactly(List.of("now"));
    }

    @Test
    void aLingeringBulkStartsOnceItIsFull() {
        Rows rows = new Rows(fixture.live());
        rows.handle(3, LINGERS, tasks -> {});
        rows.add("a", "b");
        await().atMost(PATIENCE).until(() -> rows.stats().running() == 2);

        rows.add("c").awaitCompleted(3);

        assertThat(rows.calls).containsExactly(List.of("a", "b", "c"));
    }

    @Test
    void aBulkThatStaysSmallStartsAfterItsLinger() {
        Rows rows = new Rows(fixture.live());
        rows.handle(500, DEFAULTS.bulkLinger(Duration.ofMillis(300)), tasks -> {});
        long before = System.nanoTime();

        rows.add("a").awaitCompleted(1);

        assertThat(Duration.ofNanos(System.nanoTime() - before)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @Test
    void aStopHandsLingeringTasksBackAtNoCost() {
        Rows rows = new Rows(fixture.live()).add("a", "b");
        Worker worker = rows.handle(3, LINGERS, tasks -> {});
        await().atMost(PATIENCE).until(() -> rows.stats().running() == 2);

        worker.close();

        assertThat(rows.calls).isEmpty();
        assertThat(rows.stats().waiting()).isEqualTo(2);
        assertThat(rows.queue.find("a").orElseThrow().attempts()).isZero();
    }

    @Test
    void aTaskThatIsCancelledWhileItLingersIsLeftOut() {
        Rows rows = new Rows(fixture.live()).add("a", "b");
        rows.handle(3, LINGERS, tasks -> {});
        await().atMost(PATIENCE).until(() -> rows.stats().running() == 2);

        rows.queue.cancel("a");
        rows.add("c").awaitCompleted(2);

        assertThat(rows.calls).containsExactly(List.of("b", "c"));
        assertThat(rows.queue.find("a")).isEmpty();
    }

    @Test
    void runDueDoesNotLinger() {
        Rows rows = new Rows(fixture.manual()).add("a");
        rows.handle(3, LINGERS, tasks -> {});

        rows.run();

        assertThat(rows.completed()).isEqualTo(1);
    }

    @Test
    void largePayloadsStopAtTheByteCap() {
        Rows rows = new Rows(fixture.manual());
        String mebibyte = "x".repeat(1 << 20);
        rows.queue.scheduleAll(
                Stream.generate(() -> Task.of(mebibyte)).limit(11).toList());
        rows.handle(500, DEFAULTS.concurrency(1), tasks -> {});

        rows.run();

        assertThat(rows.sizes()).containsExactly(3, 3, 3, 2);
    }

    @Test
    void aTaskOverTheByteCapGetsACallOfItsOwn() {
        Rows rows = new Rows(fixture.manual()).add("a", "b", "d", "e");
        rows.queue.schedule(Task.of("x".repeat(2000)).id("c"));
        rows.handle(500, DEFAULTS.bulkBytes(1000), tasks -> {});

        rows.run();

        assertThat(rows.calls).contains(List.of("c"));
        assertThat(rows.completed()).isEqualTo(5);
    }

    @Test
    void aBulkHasOneTaskOfEachOrderedGroup() {
        Rows rows = new Rows(fixture.manual(), ROW.orderedGroups());
        for (String step : List.of("first", "second")) {
            rows.queue.scheduleAll(IntStream.range(0, 300)
                    .mapToObj(group -> Task.of(step).id(step).group("g" + group))
                    .toList());
        }
        rows.handle(500, DEFAULTS.concurrency(1), tasks -> {});

        rows.run();

        assertThat(rows.sizes()).containsExactly(300, 300);
        assertThat(rows.calls.get(0)).containsOnly("first");
    }

    @Test
    void aConcurrencyLimitCountsTasksAndTheLogSaysSo() {
        Logs logs = fixture.closing(new Logs());
        Rows rows = new Rows(fixture.manual()).add(numbered("r", 12));
        rows.handle(500, DEFAULTS.limits(Limits.none().concurrency(5)), tasks -> {});

        rows.run();

        assertThat(rows.sizes()).allMatch(size -> size <= 5).contains(5);
        assertThat(rows.completed()).isEqualTo(12);
        assertThat(logs.containing("concurrency limit of 5, so its bulks never reach their size of 500"))
                .hasSize(1);
    }

    @Test
    void aSizeOutOfRangeAndASecondHandlerAreRefused() {
        Worker.Builder worker = fixture.manual().worker();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> worker.handleBulk(ROW, 10_001, tasks -> {}))
                .withMessageContaining("bulk size");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> worker.handle(ROW, (row, context) -> {}).handleBulk(ROW, 10, tasks -> {}))
                .withMessageContaining("two handlers");
    }
}
